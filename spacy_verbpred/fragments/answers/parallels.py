"""Replies without a gap to fill: a yes or no, one of two options, a correction or an addition."""

from math import exp

from ...language import words
from ...language.words import word_set
from ..lexicon import Lexicon
from .choices import choose
from .phrases import is_phrase, is_time
from .questions import INDEFINITES, Clause
from .replies import Reply
from .substitutions import CLEAR_LIKENESS, OPEN, substitutions
from .terms import Terms, find_helper, has, spelling
from .wording import FREQUENCIES, affirmed, in_sentence, negated, with_frequency, with_some

CONTINUING = word_set("because for with without since until")
DEGREES = word_set("once twice much little lot bit")
QUALIFIERS = FREQUENCIES | word_set("yet really necessarily quite")
SPEAKERS = words.FIRST_SINGULAR | words.SECOND_PERSON
Options = list[tuple[Terms, float]]


def options(clause: Clause, reply: Reply, lexicon: Lexicon) -> Options:
    """The sentences that the reply may stand for, each with its chance."""
    terms, answer = clause.terms, in_sentence(reply.terms, lexicon)
    if clause.is_question and reply.agrees:
        terms = affirmed(terms)
    has_choice = clause.is_question and has(terms[1:-1], ["or"]) and terms[-1].norm not in ("or", "not")
    if not answer:
        if not clause.is_question or reply.agrees is None or has_choice:
            return []
        return [(with_some(terms) if reply.agrees else negated(terms), 1.0)]
    if spelling(answer) == "me" and reply.adds and terms[0].norm not in SPEAKERS and has(terms, SPEAKERS):
        return []  # "She is my favourite. Me too."
    if has_choice and (chosen := choose(terms, answer)):
        scored = [(chosen, 0.0)]
    elif clause.is_question and spelling(answer) in QUALIFIERS:
        scored = _qualified(terms, answer, reply.denies)
    else:
        scored = _changed(clause, terms, answer, reply, lexicon)
    total = sum(exp(likeness) for _, likeness in scored)
    ranked = sorted(scored, key=lambda option: -option[1])
    return [(negated(option) if reply.denies else option, exp(likeness) / total) for option, likeness in ranked]


def _qualified(terms: Terms, adverb: Terms, is_denied: bool) -> Options:
    """The clause with a reply such as "Sometimes" or "(Not) yet"."""
    word = adverb[0].norm
    if not is_denied:
        return [(with_frequency(terms, adverb), 0.0)] if word in FREQUENCIES else []
    rest = [term for term in terms if term.norm != word]
    return [([*rest, *adverb] if word == "yet" else with_frequency(rest, adverb), 0.0)]


def _changed(clause: Clause, terms: Terms, answer: Terms, reply: Reply, lexicon: Lexicon) -> Options:
    """The clause's `terms` with the answer in the place of a phrase, or else after them. Each has its likeness."""
    if reply.goes_on or (not clause.is_question and has(answer, [","])):
        return []
    corrects = reply.corrects or reply.agrees is False or reply.proposes or (reply.requests and clause.is_question)
    is_cued = corrects or reply.is_cued
    is_open = clause.is_question and (reply.agrees or has(terms, INDEFINITES | OPEN))
    scored = list(substitutions(terms, answer, reply, lexicon)) if is_cued or is_open else []
    if not (corrects or reply.adds):
        scored = [(option, likeness) for option, likeness in scored if likeness >= CLEAR_LIKENESS]
    if scored:
        return scored
    if not corrects and _continues(clause, answer, is_cued or bool(reply.agrees)):
        return [([*terms, *answer], 0.0)]
    is_action = len(answer) > 1 and answer[0].pos == "VERB" and answer[0].tag in ("VBD", "VBZ", "VBN")
    return [(_with_action(terms, answer), 0.0)] if reply.adds and is_action and not clause.is_question else []


def _continues(clause: Clause, answer: Terms, is_cued: bool) -> bool:
    """Whether the reply adds a time, a reason or the like that the clause lacks."""
    first, last = answer[0], answer[-1]
    if first.norm == "of" or (first.is_preposition and has(clause.terms, [first.norm])):
        return False
    if first.norm == "because":
        return len(answer) > 2 and (is_cued or not clause.is_question)
    if any(term.is_verb for term in answer) or (first.is_preposition and not is_phrase(answer)):
        return False
    if is_time(answer) and (first.is_preposition or first.norm in ("yesterday", "last", "every", "tomorrow")):
        return True
    if not clause.is_question:
        return first.norm in CONTINUING
    is_adverb = last.norm in DEGREES or (last.pos == "ADV" and last.norm.endswith("ly"))
    return first.is_preposition or (is_cued and len(answer) < 5 and (is_adverb or is_time(answer)))


def _with_action(terms: Terms, answer: Terms) -> Terms:
    """The reply's verb in the place of the clause's: "She washed the car. And mowed the lawn." """
    helper = find_helper(terms)
    keeps_helper = answer[0].tag == "VBN" and any(term.tag == "VBN" for term in terms[helper + 1 : helper + 2])
    return [*terms[: helper + keeps_helper], *answer]
