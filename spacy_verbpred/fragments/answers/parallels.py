"""Replies without a gap to fill: a yes or no, one of two options, a correction or an addition."""

from collections.abc import Iterator
from math import exp

from ...language import inflection, words
from ...language.words import word_set
from ..lexicon import Lexicon
from .choices import choose
from .filling import FREQUENCIES, as_noun, with_frequency
from .questions import INDEFINITES, Clause
from .replies import Reply
from .terms import DETERMINERS, Terms, find, is_at, is_phrase, is_time, phrases, spelling, whole_end
from .wording import agreeing, in_sentence, negated

ANIMATE = word_set("person group")
CONTINUING = word_set("because for with without since until")
OPEN = word_set("any another other different")  # of a phrase that invites a choice
DEGREES = word_set("once twice much little lot bit")
OWNERS = {"mine": "my", "yours": "your", "his": "his", "hers": "her", "ours": "our", "theirs": "their"}
LEAST_LIKENESS = 0.0
Options = list[tuple[Terms, float]]


def options(clause: Clause, reply: Reply, lexicon: Lexicon) -> Options:
    """The sentences that the reply may stand for, each with its chance."""
    terms, answer = clause.terms, in_sentence(reply.terms, lexicon)
    if clause.is_question and reply.agrees:
        kept = (term for term in terms if term.norm not in ("not", "ever", "yet"))  # "Won't you ever go? Yes."
        terms = [term.spelled(term.norm) if term.is_auxiliary else term for term in kept]
    has_choice = (
        clause.is_question and any(term.norm == "or" for term in terms[1:-1]) and terms[-1].norm not in ("or", "not")
    )
    if not answer:
        if not clause.is_question or reply.agrees is None or has_choice:
            return []
        return [(terms if reply.agrees else negated(terms), 1.0)]
    speakers = words.FIRST_SINGULAR | words.SECOND_PERSON
    if (
        spelling(answer) == "me"
        and reply.adds
        and terms[0].norm not in speakers
        and any(term.norm in speakers for term in terms)
    ):
        return []  # "She is my favourite. Me too."
    if has_choice and (chosen := choose(terms, answer)):
        return [(negated(chosen) if reply.denies else chosen, 1.0)]
    if (
        clause.is_question
        and len(answer) == 1
        and answer[0].norm in FREQUENCIES | {"yet", "really", "necessarily", "quite"}
    ):
        if reply.denies:
            rest = [term for term in terms if term.norm != answer[0].norm]
            return [(negated([*rest, *answer] if answer[0].norm == "yet" else with_frequency(rest, answer)), 1.0)]
        return [(with_frequency(terms, answer), 1.0)] if answer[0].norm in FREQUENCIES else []
    corrects = reply.corrects or reply.agrees is False or reply.proposes or (reply.requests and clause.is_question)
    is_cued = corrects or reply.is_cued
    if reply.goes_on or (not clause.is_question and any(term.norm == "," for term in answer)):
        return []
    is_open = clause.is_question and (reply.agrees or any(term.norm in INDEFINITES | OPEN for term in terms))
    scored = list(_substitutions(terms, answer, reply, lexicon)) if is_cued or is_open else []
    if not (corrects or reply.adds):
        scored = [(option, likeness) for option, likeness in scored if likeness >= 3]
    if not scored and not corrects and _continues(clause, answer, is_cued or bool(reply.agrees)):
        scored = [([*terms, *answer], 0.0)]
    if (
        reply.adds
        and not scored
        and answer[0].pos == "VERB"
        and answer[0].tag in ("VBD", "VBZ", "VBN")
        and answer[1:]
        and not clause.is_question
    ):
        scored = [(_with_action(terms, answer), 0.0)]
    total = sum(exp(likeness) for _, likeness in scored)
    ranked = sorted(scored, key=lambda option: -option[1])
    return [(negated(option) if reply.denies else option, exp(likeness) / total) for option, likeness in ranked]


def _continues(clause: Clause, answer: Terms, is_cued: bool) -> bool:
    """Whether the reply adds a time, a reason or the like that the clause lacks."""
    first = answer[0]
    if first.is_preposition and any(term.norm == first.norm for term in clause.terms) or first.norm == "of":
        return False
    is_time_phrase = is_time(answer) and (
        first.is_preposition or first.norm in ("yesterday", "last", "every", "tomorrow")
    )
    if first.norm == "because":
        return len(answer) > 2 and (is_cued or not clause.is_question)
    if any(term.is_verb for term in answer) or (first.is_preposition and not is_phrase(answer)):
        return False
    if clause.is_question:
        is_adverb = answer[-1].norm in DEGREES or (answer[-1].pos == "ADV" and answer[-1].norm.endswith("ly"))
        return (
            first.is_preposition or is_time_phrase or (is_cued and len(answer) < 5 and (is_adverb or is_time(answer)))
        )
    return is_time_phrase or first.norm in CONTINUING


def _with_action(terms: Terms, answer: Terms) -> Terms:
    """The reply's verb in the place of the clause's: "She washed the car. And mowed the lawn." """
    helper = find(terms, lambda term: term.pos == "AUX")
    keeps_helper = answer[0].tag == "VBN" and any(term.tag == "VBN" for term in terms[helper + 1 : helper + 2])
    return [*terms[: helper + keeps_helper], *answer]


def _substitutions(terms: Terms, answer: Terms, reply: Reply, lexicon: Lexicon) -> Iterator[tuple[Terms, float]]:
    """The clause with the reply in the place of each phrase that it may stand for, and how alike the two are."""
    preposition = answer[0].norm if answer[0].is_preposition and len(answer) > 1 else ""
    answer = as_noun(answer) if inflection.singular(answer[0].norm) in lexicon.noun_classes else answer
    own = next(iter(phrases(answer)), None)
    if own is None or not is_phrase(answer):
        return
    helper, reached = find(terms, lambda term: term.pos == "AUX"), 0
    for phrase in phrases(terms):
        if any(term.pos == "SCONJ" for term in terms[: phrase.start]) and not preposition:
            break
        if phrase.start < reached or terms[phrase.start].norm == "there":
            continue
        is_subject, end = phrase.end <= helper and not reached, whole_end(terms, phrase.start)
        if is_subject and terms[helper - 1].pos != "ADV":
            end = helper
        elif terms[phrase.head].norm in INDEFINITES and is_at(terms, end, ("else", "different", "new", "special")):
            end += 1
        reached = end
        if (preposition and not phrase.preposition) or (reply.is_subject and not is_subject):
            continue
        theirs, ours = terms[phrase.start : phrase.end], answer[own.start : own.end]
        likeness = _likeness(theirs, ours, lexicon) + 0.3 * (not is_subject) + 0.4 * (end == len(terms))
        likeness += 3 * reply.is_subject + (3 if preposition == phrase.preposition else -0.5) * bool(preposition)
        likeness -= 0.8 * bool(phrase.preposition and not preposition)
        if likeness < LEAST_LIKENESS or (reply.adds and preposition and preposition != phrase.preposition):
            continue
        new = answer
        if ours[-1].norm in words.INDEPENDENT_POSSESSIVES and theirs[0].tag == "PRP$":  # "Mine too."
            new = [ours[-1].spelled(OWNERS[ours[-1].norm])._replace(tag="PRP$"), *terms[phrase.start + 1 : end]]
        if ours[-1].pos in ("NUM", "ADJ") and theirs[-1].pos == "NOUN" and ours[0].norm not in words.ARTICLES:
            place = find(theirs, lambda term: term.pos == ours[-1].pos)  # noqa: B023
            if (
                place < len(theirs) and theirs[place].norm not in OPEN and theirs[0].norm not in OPEN
            ):  # "three pizzas. No, four."
                new = [*theirs[:place], *answer, *terms[phrase.start + place + 1 : end]]
        start = phrase.start - bool(preposition)
        yield (agreeing(new, terms[end:]) if is_subject else [*terms[:start], *new, *terms[end:]]), likeness


def _likeness(theirs: Terms, ours: Terms, lexicon: Lexicon) -> float:
    """How well two phrases fit one place: by their kind of thing, and by their shape."""
    first, second = (_kind(phrase, lexicon) for phrase in (theirs, ours))
    if theirs[-1].norm in INDEFINITES or any(term.norm in OPEN for term in theirs):
        return 4.0
    if ours[-1].pos in ("NUM", "ADJ") and len(ours) == 1 and first != "time":
        return 3.0 if any(term.pos == ours[-1].pos for term in theirs) else 0.0 if theirs[-1].pos == "PROPN" else -1.0
    if (first == "time") != (second == "time"):
        return 1.0 if ours[-1].pos == "NUM" else -3.0
    shared = {term.norm for term in theirs if words.is_content(term.norm)} & {term.norm for term in ours}
    is_pronoun = [phrase[-1].norm in words.PERSONS - {"one"} for phrase in (theirs, ours)]
    return (
        1.5 * (first == second and bool(first))
        + (1.0 if (first in ANIMATE) == (second in ANIMATE) else -0.5)
        + 2.0 * (bool(shared) or (ours[-1].norm in ("one", "ones") and any(term.pos == "ADJ" for term in theirs)))
        + 0.7 * (theirs[-1].pos == ours[-1].pos == "PROPN")
        + 0.3 * (theirs[0].norm == ours[0].norm)
        + 0.8 * (is_pronoun[0] and is_pronoun[1])
        - (2.4 if theirs[-1].norm in ("i", "we", "you") else 1.6) * (is_pronoun[0] and not is_pronoun[1])
    )


def _kind(phrase: Terms, lexicon: Lexicon) -> str:
    head = phrase[-1]
    if is_time(phrase):
        return "time"
    listed = lexicon.noun_classes.get(inflection.singular(head.norm), "")
    is_name = head.pos == "PROPN" and phrase[0].norm not in DETERMINERS and listed != "location"
    is_name = is_name and (head.text.istitle() or not listed)
    return "person" if is_name or head.norm in words.PERSONS - {"it", "one"} else listed
