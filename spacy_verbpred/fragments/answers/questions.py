"""A question or statement as a clause in the order of a statement, with a gap where an answer belongs."""

from dataclasses import dataclass, field, replace

from ...language import words
from ...language.words import word_set
from .terms import (
    BE,
    DETERMINERS,
    SUBORDINATORS,
    TIME_ADVERBS,
    Term,
    Terms,
    find,
    is_at,
    is_time,
    new,
    phrase_end,
    phrases,
    spelling,
    whole_end,
)

DO, HAVE = word_set("do does did"), word_set("have has had")
OPENERS = word_set("and but or so well now then oh ah ok okay hey hi um uh yeah yea ya yes no also , : - -- — ; ... …")
BREAKS = word_set("( ) [ ] : ; -- — – ... … ?")
LONGEST_QUESTION, LONGEST_STATEMENT = 25, 18
EMBEDDING = word_set("know me us wonder wondering guess idea remember ask recall say")
INTENSIFIERS = ("else", "exactly", "the hell", "the heck", "on earth", "in the world", "ever")
AFTERTHOUGHTS = word_set("please then anyway exactly though again right too")
# Verbs that a clause follows without "that", as in "Who do you think won?"
BRIDGES = word_set("think say believe suppose reckon hope guess expect imagine feel")
MIDDLE_ADVERBS = word_set("not ever never just already always usually really still also often actually even normally")
WITH_PARTICLE = word_set("put turn switch try take hand fill bring plug pass let have knock")
MOVING = word_set("go move travel fly drive walk return head come run ride sail send take")
KINDS = word_set("kind kinds sort sorts type types")
INDEFINITES = word_set("someone somebody anyone anybody something anything somewhere anywhere")


@dataclass(frozen=True)
class Clause:
    """ "What did she order?" has the terms "she did order", `asks` "what", and a `gap` after the last of them."""

    terms: Terms
    asks: str = ""  # a question word, "how many", "how long" or "how far" for any other degree; "" without a gap
    gap: int = 0
    noun: Terms = field(default_factory=list)  # that the question word goes with: "which *bus*", "how *tall*"
    is_question: bool = True


def question(terms: Terms, ending: str) -> Clause | None:
    """The clause that a question asks about. Without a question mark, its word order must show that it is one."""
    starts = [i for i in range(len(terms)) if i == 0 or terms[i - 1].norm in OPENERS | EMBEDDING]
    for start in reversed(starts):
        embedded = is_at(terms, start - 1, EMBEDDING) and (
            "?" in ending or terms[0].norm in ("tell", "guess") or terms[start - 1].norm.startswith("wonder")
        )
        opens = embedded or not is_at(terms, start - 1, EMBEDDING)
        if opens and (found := _with_question_word(_trimmed(terms[start:]), embedded, ending)):
            return found if _is_plain(found.terms, LONGEST_QUESTION) else None
    for start in starts:
        if terms[start].is_auxiliary and not is_at(terms, start - 1, EMBEDDING):
            is_plain = is_at(terms, start + 1, words.SUBJECT_PRONOUNS - {"it"}) or terms[start].norm in BE | {"does"}
            if ("?" in ending or (is_plain and not ending and not start)) and (
                found := _uninverted(_trimmed(terms[start:], keep_lists=True))
            ):
                return Clause(found) if _is_plain(found, LONGEST_QUESTION) else None
    return _asked_in_place(terms) if "?" in ending else None


def statement(terms: Terms, is_question: bool = False) -> Clause | None:
    """The last main clause. Its verb is split into "do" and a base form, as in a question, unless it has a helper."""
    terms = _trimmed(terms[find(terms, lambda term: term.norm not in OPENERS) :], keep_lists=True)
    for place in reversed(range(1, len(terms) - 1)):
        if terms[place].norm in ("and", "but", "so", ",", ";") and terms[place + 1].pos != "ADP":
            verb = whole_end(terms, place + 1)
            if place + 1 < verb < len(terms) and terms[verb].is_finite and any(t.is_finite for t in terms[:place]):
                terms = terms[place + 1 :]
                break
    if terms and terms[0].tag == "VB" and terms[0].pos == "VERB" and not is_question:
        return Clause(_with_helper(terms), is_question=False) if _is_plain(terms, LONGEST_STATEMENT) else None
    place = find(terms, lambda term: term.is_verb and term.dep not in ("relcl", "acl"), 1)
    if place == len(terms) and len(terms) < 7:
        earliest = 1 + is_at(terms, 0, DETERMINERS)
        place = find(terms, lambda term: term.can_be("VBD") or term.can_be("VBZ"), earliest)
    if place >= len(terms) or terms[0].is_verb or terms[0].norm in words.QUESTION_WORDS | SUBORDINATORS:
        return None
    is_doubtful = terms[place].tag == "VBG" or terms[place - 1].norm == "to" or is_at(terms, place - 1, [","])
    if (
        is_doubtful
        or any(term.norm in words.QUESTION_WORDS for term in terms[:place])
        or not _is_plain(terms, LONGEST_STATEMENT)
    ):
        return None
    return Clause([*terms[:place], *_with_helper(terms[place:])], is_question=is_question)


def sluiced(terms: Terms, before: Clause) -> Clause | None:
    """A question word alone asks about the clause before: "Someone called. Who?" """
    asks = spelling(terms[find(terms, lambda term: term.norm not in OPENERS) :]).removesuffix(" to")
    if before.asks or asks not in words.QUESTION_WORDS | {"how long"}:
        return None
    gap = find(before.terms, lambda term: term.norm in INDEFINITES)
    if gap == len(before.terms) and asks in ("who", "what", "which", "whose"):
        return None
    return Clause([*before.terms[:gap], *before.terms[gap + 1 :]], asks, gap)


def _is_plain(terms: Terms, longest: int) -> bool:
    return len(terms) <= longest and not any(term.norm in BREAKS for term in terms)


def _trimmed(terms: Terms, keep_lists: bool = False) -> Terms:
    """Without a form of address, a tag or a list of options at the end."""
    commas = [i for i, term in enumerate(terms) if term.norm in (",", ":", "-", "--", "—") and i > 1]
    for comma in reversed(commas):
        tail = terms[comma + 1 :]
        is_list = any(term.norm in ("or", "and") for term in tail) or terms[comma].norm == "," and keep_lists
        is_aside = len(tail) <= 4 and (not tail or tail[0].is_auxiliary or not any(t.is_preposition for t in tail))
        if terms[comma].joined and terms[comma].norm == "-":
            continue
        if (is_aside and not is_at(tail, 0, ("or", "and")) and not is_at(tail, 1, ("or", "and"))) or (
            is_list and not keep_lists
        ):
            terms = terms[:comma]
        elif keep_lists:
            break
    while len(terms) > 2 and terms[-1].norm in AFTERTHOUGHTS:
        terms = terms[:-1]
    return terms


def _with_question_word(terms: Terms, embedded: bool, ending: str) -> Clause | None:
    preposition = terms[:1] if terms and terms[0].is_preposition else []
    terms = terms[len(preposition) :]
    if len(terms) < 2 or terms[0].norm not in words.QUESTION_WORDS or terms[1].norm in ("about", "if", "a", "an"):
        return None
    for extra in INTENSIFIERS:
        if spelling(terms[1:]).startswith(f"{extra} "):
            terms = [terms[0], *terms[extra.count(" ") + 2 :]]
    end = _question_phrase_end(terms, embedded)
    asks, noun = _asked_for(terms[:end])
    rest = terms[end:]
    if not rest or not ("?" in ending or embedded or ("!" not in ending and (rest[0].is_auxiliary or not ending))):
        return None
    if spelling(rest[1:3]) in ("it that", "it who") and rest[0].norm in BE and len(rest) > 3:
        rest = rest[3:]  # "Who was it that called?"
    is_nominal = asks in ("who", "what", "which", "whose", "how many") and not preposition
    is_opinion = asks == "what" and spelling(rest[2:4]) in ("think", "think of", "think about", "mean", "mean by")
    if is_opinion or spelling(terms) in ("what is up", "what is new", "what is good"):
        return None
    if spelling(terms[:2]) == "how come":
        found, asks = statement(terms[2:]), "why"
        body = found and found.terms
    elif is_nominal and (body := _without_subject(rest, asks)):
        return Clause(body, asks, 0, noun)
    elif rest[0].is_auxiliary:
        body = _uninverted(rest, is_complement=asks != "why" and not preposition)
        if body and asks == "what" and body[-1].norm == "like" and body[-2].norm in BE:
            body, asks, is_nominal = body[:-1], "how", False
    else:
        found = statement(rest) if embedded or rest[0].norm in words.SUBJECT_PRONOUNS else None
        body = found and found.terms
    if not body:
        return None
    if preposition:
        gap = _before_time(body)
        body = [*body[:gap], preposition[0].spelled(preposition[0].norm), *body[gap:]]
        return Clause(body, asks, gap + 1, noun)
    gap = _gap(body, asks, is_nominal)
    if is_at(body, gap - 1, ("on", "in", "about", "over")) and body[gap - 2].lemma not in WITH_PARTICLE:
        body[gap - 1] = body[gap - 1]._replace(pos="ADP", dep="prep")  # "work on", unlike "put on"
    return Clause(body, asks, gap, noun)


def _asked_in_place(terms: Terms) -> Clause | None:
    """ "You went where?", or a statement with a question mark."""
    found = statement(terms, is_question=True)
    if found and (asks := found.terms[-1].norm) in words.QUESTION_WORDS:
        return replace(found, terms=found.terms[:-1], asks=asks, gap=len(found.terms) - 1)
    return found if found and not any(term.norm in words.QUESTION_WORDS for term in found.terms) else None


def _question_phrase_end(terms: Terms, embedded: bool) -> int:
    """Of "which bus", "how many eggs" or "what kind of music"."""
    word = terms[0].norm
    if word not in ("what", "which", "whose", "how") or terms[1].is_auxiliary:
        return 1
    least = 1 if word == "what" or (word == "how" and embedded) else 2
    for place in range(1, len(terms)):
        term = terms[place]
        opens_subject = term.norm in DETERMINERS | words.SUBJECT_PRONOUNS and terms[place - 1].norm != "of"
        if term.is_auxiliary or (opens_subject and embedded and not terms[place - 1].is_verb):
            return place
        if opens_subject:
            break
    verb = find(terms, lambda term: term.is_verb, least)
    return verb if verb < len(terms) else find(terms, lambda term: term.can_be("VBD") or term.can_be("VBZ"), least)


def _asked_for(phrase: Terms) -> tuple[str, Terms]:
    word, noun = phrase[0].norm, phrase[1:]
    if word == "how" and noun:
        degree = noun[0].norm
        if degree in ("many", "much"):
            return "how many", noun[1:]
        return (
            ("how long", []) if degree == "long" else ("when", []) if degree in ("often", "soon") else ("how far", noun)
        )
    if is_at(noun, 0, ("time", "day", "year", "date", "month")) and len(noun) == 1:
        return "when", noun
    return "who" if word == "whom" else "which" if word == "what" and noun else word, noun


def _without_subject(rest: Terms, asks: str) -> Terms | None:
    """The rest of a question that asks for its subject, such as "broke the window" or "is in the box"."""
    first = find(rest, lambda term: term.norm not in MIDDLE_ADVERBS)
    if first == len(rest):
        return None
    helper = rest[first]
    if not helper.is_auxiliary:
        is_verb = helper.is_verb or helper.can_be("VBD") or helper.can_be("VBZ")
        return [*rest[:first], *_with_helper(rest[first:])] if is_verb else None
    place = find(rest, lambda term: term.norm not in MIDDLE_ADVERBS, first + 1)
    if place == len(rest):
        return None
    after, tag = rest[place], _form_after(helper, rest[place])
    is_inverted = _main_verb(rest, place + 1, is_sure=True) < len(rest)
    if after.norm in ("be", "been") or (tag and (after.is_verb or not is_inverted)):
        if after.dep == "amod" or (is_inverted and not after.is_verb):
            return None
        if (
            helper.dep == "'s"
            and tag == "VBN"
            and (after.norm in ("been", "got") or phrase_end(rest, place + 1) > place + 1)
        ):
            helper = helper.spelled("has")
        return [
            *rest[:first],
            _helping(helper),
            *rest[first + 1 : place],
            after.as_verb(tag or "VB"),
            *rest[place + 1 :],
        ]
    if helper.norm in BE:
        end = phrase_end(rest, place)
        is_place = after.is_preposition or after.norm == "here" or (after.norm == "there" and asks == "who")
        is_quality = rest[max(place, end - 1)].pos in ("ADJ", "ADV") and after.pos in ("ADJ", "ADV")
        return [_helping(helper), *rest[first + 1 :]] if is_place or (is_quality and after.norm != "there") else None
    if helper.norm in DO | HAVE and _main_verb(rest, place + 1) == len(rest):
        return [*rest[:first], *_with_helper(rest[first:])]  # "Who did the dishes?"
    return None


def _uninverted(terms: Terms, is_complement: bool = False) -> Terms | None:
    """ "did she order" gives "she did order". `is_complement` says that all after a lone "be" may be its subject."""
    start = 2 if is_at(terms, 1, ("not",)) else 1
    helper, terms = terms[:start], terms[start:]
    if not terms:
        return None
    verb = _main_verb([*helper, *terms], start + 1) - start
    if verb < len(terms):
        tag = _form_after(helper[0], terms[verb]) or "VB"
        terms[verb] = terms[verb].as_verb(tag)
        helper[0] = _meant(helper[0], terms[0], terms[verb])
        end = verb
        while end > 1 and (terms[end - 1].norm in MIDDLE_ADVERBS or terms[end - 1].tag == "RB"):
            end -= 1
    elif helper[0].norm in BE:
        end = _subject_of_be(terms, is_complement)
    else:
        return None
    return [*terms[:end], _helping(helper[0]), *helper[1:], *terms[end:]] if end else None


def _subject_of_be(terms: Terms, is_complement: bool) -> int:
    if terms[0].norm in words.SUBJECT_PRONOUNS | {"there"}:
        return 1
    if terms[0].norm in words.DEMONSTRATIVES and (
        is_at(terms, 1, DETERMINERS) or len(terms) == 2 and not is_complement
    ):
        return 1
    end = max(whole_end(terms, 0, ("of", "and")), 1)
    if is_complement and not terms[-1].is_preposition:
        return max(end, _before_time(terms)) if terms[-1].norm in TIME_ADVERBS else len(terms)
    if not is_complement and end > 1 and (end == len(terms) or terms[end].norm == "or"):
        return end - 1  # "Is the lid | red", where the tagger saw one phrase
    return end


def _main_verb(terms: Terms, start: int, is_sure: bool = False) -> int:
    """The place of the verb that the helper at the head of `terms` goes with, or the end."""
    helper = terms[find(terms, lambda term: term.is_auxiliary)]
    options = []
    for place in range(start, len(terms)):
        term, before = terms[place], terms[place - 1]
        if term.norm in SUBORDINATORS - {"as", "so"} or (before.norm == "to" and term.can_be("VB")):
            break
        is_inside = before.norm in DETERMINERS or before.tag == "POS" or before.is_preposition or before.norm == "-"
        if _form_after(helper, term) and not is_inside and before.norm not in ("who", "which"):
            is_in_relative = (
                before.norm in words.SUBJECT_PRONOUNS and place > start + 1 and terms[place - 2].pos == "NOUN"
            )
            if (
                before.norm in words.SUBJECT_PRONOUNS
                and not is_in_relative
                and (helper.norm not in BE or term.pos != "ADJ")
            ):
                return place
            if not is_in_relative:
                options.append(place)
    if tagged := [place for place in options if terms[place].is_verb]:
        return tagged[0]
    if helper.norm in BE | HAVE:
        options = [i for i in options if terms[i - 1].pos in ("NOUN", "PROPN") and terms[i].pos != "ADJ"]
    if is_sure or not options:
        return len(terms)
    # Of "does the bus stop close", the last word in a row that can be a verb.
    return next(place for place in options if place + 1 not in options or terms[place + 1].is_preposition)


def _form_after(helper: Term, verb: Term) -> str:
    """The form that the verb has, if it is one that this helper takes."""
    if helper.norm in BE:
        tags = ["VBG", "VBN"]
    else:
        tags = ["VBN"] if helper.norm in HAVE else ["VB", "VBN"] if helper.dep == "'d" else ["VB"]
    if verb.norm in MIDDLE_ADVERBS | words.PARTICLES:
        return ""
    return next((tag for tag in tags if verb.can_be(tag) or (verb.tag == tag and verb.is_verb)), "")


def _meant(helper: Term, subject: Term, verb: Term) -> Term:
    """What "'s" or "'d" stands for before this verb."""
    is_active = verb.norm in ("been", "got") or (subject.norm in ("he", "she") and verb.norm not in ("called", "named"))
    if helper.dep == "'s" and verb.tag == "VBN" and is_active:
        return helper.spelled("has")
    if helper.dep == "'d" and verb.norm not in ("like", "prefer"):
        return helper.spelled("had" if verb.tag == "VBN" else "did")
    return helper


def _helping(helper: Term) -> Term:
    return helper._replace(text=helper.text.lower(), pos="AUX", tag="MD", joined=False)


def _with_helper(terms: Terms) -> Terms:
    """A finite verb and what follows it: "broke the window" gives "did break the window"."""
    verb = terms[0]
    after = terms[min(find(terms, lambda term: term.norm not in MIDDLE_ADVERBS, 1), len(terms) - 1)]
    if verb.norm in words.MODALS and len(terms) > 1 and terms[1].can_be("VB") and not terms[1].is_verb:
        return [_helping(verb), terms[1].as_verb("VB"), *terms[2:]]
    if verb.is_auxiliary and (
        verb.norm not in DO | HAVE or after.is_verb and after is not verb or is_at(terms, 1, ["not"])
    ):
        return [_helping(verb), *terms[1:]]
    is_past = verb.can_be("VBD") or verb.tag == "VBD"
    tag, helper = ("VBD", "did") if is_past else ("VBZ", "does") if verb.can_be("VBZ") else ("VBP", "do")
    base = verb.as_verb(tag)
    return [new(helper, "AUX", "MD"), base._replace(norm=base.lemma, tag="VB"), *terms[1:]]


def _gap(terms: Terms, asks: str, is_nominal: bool) -> int:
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
        return len(terms) if asks in ("why", "when", "how long") else _before_time(terms, verbs[-1] + 1)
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


def _before_time(terms: Terms, start: int = 1) -> int:
    """The place of the words that close a clause by saying when: a place or a manner goes before them."""
    places = [find(terms, lambda term: term.norm in SUBORDINATORS | TIME_ADVERBS | {"during"}, start)]
    for phrase in phrases(terms):
        if phrase.start >= start and is_time(terms[phrase.start : phrase.end]):
            is_object = not phrase.preposition and terms[phrase.start].norm in DETERMINERS - {"every", "each"}
            places += [] if is_object else [phrase.start - bool(phrase.preposition)]
    return min(places)
