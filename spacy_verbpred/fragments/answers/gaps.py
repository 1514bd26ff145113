"""Where in a clause the answer to its question word belongs."""

from ...language import words
from ...language.words import word_set
from .order import MIDDLE_ADVERBS
from .terms import SUBORDINATORS, TIME_ADVERBS, Terms, before_time, find, is_at, is_time, phrase_end, whole_end

# Verbs that a clause follows without "that", as in "Who do you think won?"
BRIDGES = word_set("think say believe suppose reckon hope guess expect imagine feel")
MOVING = word_set("go move travel fly drive walk return head come run ride sail send take")


def place_of_gap(terms: Terms, asks: str, is_nominal: bool) -> int:
    """`is_nominal` says that the answer is a noun phrase, and no place, time, reason or manner."""
    first = find(terms, lambda term: term.pos == "AUX")
    end = find(terms, lambda term: term.norm in SUBORDINATORS - {"as", "so"}, first)
    verbs = [place for place in range(first, end) if terms[place].is_verb]
    if asks != "why" and verbs:
        for place in reversed(range(first + 1, end)):
            if _is_stranded(terms, place):
                return place + 1
    if is_nominal:
        for place, after in zip(verbs, verbs[1:], strict=False):
            if terms[place].lemma in BRIDGES and after == place + 1:
                return after
    measured = [place for place in verbs if terms[place].lemma in ("take", "spend", "cost")]
    if asks == "how long" and measured:
        verbs = measured[:1]
    elif not verbs:
        return len(terms)
    elif asks == "where" and terms[verbs[-1]].lemma in MOVING and is_at(terms, verbs[-1] + 1, ("on", "with", "for")):
        return verbs[-1] + 1
    elif not is_nominal:
        return len(terms) if asks in ("why", "when", "how long") else before_time(terms, verbs[-1] + 1)
    # The last verb that lacks its object, or else after the first of two objects: "gave Anna _", "call it _".
    ends = [
        place + 1 + (is_at(terms, place + 1, words.PARTICLES) and _is_particle(terms, place + 1)) for place in verbs
    ]
    ends = [end for end in ends if not (end < len(terms) and terms[end].is_verb or is_at(terms, end, MIDDLE_ADVERBS))]
    lacking = [end for end in ends if (stop := phrase_end(terms, end)) == end or is_time(terms[end:stop])]
    if asks == "who" and lacking and is_at(terms, lacking[0] - 1, ("ask", "tell", "invite", "send", "pay", "hire")):
        return lacking[0]
    if len(lacking) > 1 and is_at(terms, lacking[0] - 1, ("use", "using", "do", "doing")) and asks != "who":
        return lacking[0]
    if lacking and lacking[-1] == ends[-1] or not ends:
        return lacking[-1] if lacking else len(terms)
    is_double = terms[ends[-1] - 1].lemma in word_set("give send tell show offer call name bring buy get pay teach ask")
    return whole_end(terms, ends[-1]) if is_double or not lacking else lacking[-1]


def _is_particle(terms: Terms, place: int) -> bool:
    return terms[place].dep == "prt" or phrase_end(terms, place + 1) == place + 1


def _is_stranded(terms: Terms, place: int) -> bool:
    """Of a preposition that lacks its noun."""
    term, rest = terms[place], terms[place + 1 :]
    if not (term.is_preposition or term.norm == "to") or term.norm in ("up", "down", "out", "off", "around", "before"):
        return False
    if not rest:
        return True
    end = phrase_end(rest, 0)
    is_adverbial = end and is_time(rest[:end]) and term.norm in ("to", "with", "about", "from", "of")
    is_adverbial = is_adverbial and rest[0].norm not in words.ARTICLES or rest[0].norm in TIME_ADVERBS | {"last"}
    return bool(is_adverbial or (rest[0].is_preposition and rest[0].norm != "of") or rest[0].norm in SUBORDINATORS)
