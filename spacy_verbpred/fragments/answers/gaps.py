"""Where in a clause the answer to its question word belongs."""

from itertools import pairwise

from ...language import words
from ...language.words import word_set
from .phrases import before_time, is_time, phrase_end, whole_end
from .terms import CLAUSE_OPENERS, MIDDLE_ADVERBS, SUBORDINATORS, TIME_ADVERBS, Terms, find, find_helper, is_at

# Verbs that a clause follows without "that", as in "Who do you think won?"
BRIDGES = word_set("think say believe suppose reckon hope guess expect imagine feel")
MOVING = word_set("go move travel fly drive walk return head come run ride sail send take")
TWO_OBJECTS = word_set("give send tell show offer call name bring buy get pay teach ask")


def place_of_gap(terms: Terms, asks: str, is_nominal: bool) -> int:
    """`is_nominal` says that the answer is a noun phrase, and no place, time, reason or manner."""
    helper = find_helper(terms)
    end = find(terms, lambda term: term.norm in CLAUSE_OPENERS, helper)
    verbs = [place for place in range(helper, end) if terms[place].is_verb]
    if not verbs or asks == "why":
        return len(terms)
    for place in reversed(range(helper + 1, end)):
        if _is_stranded(terms, place):
            return place + 1
    if is_nominal:
        bridged = (after for verb, after in pairwise(verbs) if terms[verb].lemma in BRIDGES and after == verb + 1)
        return next(bridged, None) or _place_of_object(terms, verbs, asks)
    measured = [verb for verb in verbs if terms[verb].lemma in ("take", "spend", "cost")]
    if asks == "how long" and measured:
        return _place_of_object(terms, measured[:1], asks)
    last = verbs[-1]
    if asks == "where" and terms[last].lemma in MOVING and is_at(terms, last + 1, ("on", "with", "for")):
        return last + 1
    return len(terms) if asks in ("when", "how long") else before_time(terms, last + 1)


def _place_of_object(terms: Terms, verbs: list[int], asks: str) -> int:
    """After the last verb that lacks its object, or else after the first of two objects: "gave Anna _", "call it _"."""
    places = [verb + 2 if _is_particle(terms, verb + 1) else verb + 1 for verb in verbs]
    places = [place for place in places if not _continues_verb(terms, place)]
    if not places:
        return len(terms)
    empty = [place for place in places if not _has_object(terms, place)]
    if not empty:
        return whole_end(terms, places[-1])
    if asks == "who" and is_at(terms, empty[0] - 1, ("ask", "tell", "invite", "send", "pay", "hire")):
        return empty[0]
    if asks != "who" and len(empty) > 1 and is_at(terms, empty[0] - 1, ("use", "using", "do", "doing")):
        return empty[0]
    lacks_second = empty[-1] != places[-1] and terms[places[-1] - 1].lemma in TWO_OBJECTS
    return whole_end(terms, places[-1]) if lacks_second else empty[-1]


def _is_particle(terms: Terms, place: int) -> bool:
    if not is_at(terms, place, words.PARTICLES):
        return False
    return terms[place].dep == "prt" or phrase_end(terms, place + 1) == place + 1


def _continues_verb(terms: Terms, place: int) -> bool:
    return place < len(terms) and (terms[place].is_verb or terms[place].norm in MIDDLE_ADVERBS)


def _has_object(terms: Terms, place: int) -> bool:
    end = phrase_end(terms, place)
    return end > place and not is_time(terms[place:end])


def _is_stranded(terms: Terms, place: int) -> bool:
    """Of a preposition that lacks its noun."""
    term, rest = terms[place], terms[place + 1 :]
    if not (term.is_preposition or term.norm == "to") or term.norm in ("up", "down", "out", "off", "around", "before"):
        return False
    if not rest:
        return True
    after = rest[0]
    if after.norm in TIME_ADVERBS or after.norm in SUBORDINATORS or after.norm == "last":
        return True
    end = phrase_end(rest, 0)
    is_bare_time = end > 0 and is_time(rest[:end]) and after.norm not in words.ARTICLES  # "talk to _ this morning"
    takes_no_time = term.norm in ("to", "with", "about", "from", "of")
    return (is_bare_time and takes_no_time) or (after.is_preposition and after.norm != "of")
