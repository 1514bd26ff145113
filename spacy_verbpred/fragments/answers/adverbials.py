"""An answer to where, when, why or how, with the preposition that it lacks."""

from ...language import inflection, words
from ...language.words import word_set
from .gaps import MOVING
from .phrases import is_time, phrase_end, with_noun_first
from .questions import Clause
from .terms import BE, DETERMINERS, SUBORDINATORS, Terms, has, is_at, new

PLACE_ADVERBS = word_set(
    "home here there upstairs downstairs abroad outside inside outdoors indoors nowhere somewhere everywhere anywhere "
    "online away back out nearby downtown overseas north south east west left right straight next close"
)
REASONS = SUBORDINATORS | word_set("to for due owing out in from just")
LINKING = word_set("be feel look seem sound taste smell do go like want find take")
FLAT_ADVERBS = word_set("fine fast hard well slow loud ok okay great alone online")
MEASURING = word_set("take last be need spend want wait stay")


def adverbial(clause: Clause, answer: Terms) -> Terms | None:
    """None if the answer is of another kind than the question asks for."""
    first = answer[0]
    if first.is_verb and first.tag not in ("VBG", "VBN") and len(answer) > 1 and not first.is_time:
        return None
    last_verb = next((term for term in reversed(clause.terms[: clause.gap]) if term.is_verb), clause.terms[0])
    verb = "be" if last_verb.norm in BE else last_verb.lemma
    match clause.asks:
        case "where":
            return _place(answer, verb)
        case "when":
            return _time(answer, is_complement=verb == "be" and bool(clause.noun) and clause.terms[0].norm == "it")
        case "why":
            return _reason(answer)
        case "how":
            return _manner(answer, verb)
        case "how long":
            is_duration = _is_bare(answer) and verb not in MEASURING and first.norm != "all"
            return _after("for", answer) if is_duration else answer
    return _degree(answer, clause.noun)


def _place(answer: Terms, verb: str) -> Terms | None:
    if not _is_bare(answer):
        return answer
    if is_time(answer):
        return None
    if has(answer, PLACE_ADVERBS) or any(term.is_preposition and term.norm != "of" for term in answer):
        return answer
    is_name = answer[0].norm not in DETERMINERS and answer[-1].norm not in ("work", "school")
    return _after("to" if verb in MOVING else "in" if is_name else "at", with_noun_first(answer))


def _time(answer: Terms, is_complement: bool) -> Terms | None:
    """A complement, as in "What time is it?", takes no preposition."""
    first, last = answer[0], answer[-1]
    is_clock = (first.pos == "NUM" or first.norm in ("noon", "midnight", "half")) and not last.norm.endswith("s")
    is_timely = is_clock or any(is_time([term]) or term.pos == "NUM" for term in answer)
    if not (is_timely or first.is_preposition or first.norm in SUBORDINATORS or last.pos == "ADV"):
        return None
    if is_complement:
        return answer
    if first.norm in words.WEEKDAYS or (len(answer) > 1 and first.norm in words.MONTHS):
        return _after("on", answer)
    if first.norm in words.MONTHS or (len(answer) == 1 and first.norm.isdigit() and is_time(answer)):
        return _after("in", answer)
    if is_clock and last.norm not in ("ago", "later") and not is_at(answer, 1, ("times", "days")):
        return _after("at", answer)
    return answer


def _reason(answer: Terms) -> Terms | None:
    if answer[0].norm in REASONS:
        return answer
    return [new("because", "SCONJ"), *_after("of", answer)] if _is_bare(answer) and answer[-1].pos == "NOUN" else None


def _manner(answer: Terms, verb: str) -> Terms | None:
    first, last, is_one_word = answer[0], answer[-1], len(answer) == 1
    if last.pos == "ADJ" and len(answer) < 3 and verb not in LINKING and last.norm not in FLAT_ADVERBS:
        return None
    if first.tag == "VBG" and not is_one_word and verb != "be":
        return _after("by", answer)
    if is_one_word and (first.norm.endswith("ly") or inflection.is_lemma(first.norm, "adj")):
        return answer
    if not _is_bare(answer) or last.pos not in ("NOUN", "PROPN") or verb in ("be", "feel", "like", "spell", "say"):
        return answer
    if is_one_word and (verb in MOVING or verb in ("get", "pay")):
        return _after("by", answer)
    return answer if first.can_be("VBG") else None


def _degree(answer: Terms, adjective: Terms) -> Terms:
    """With the question's adjective where it belongs: "six feet tall", "very far"."""
    last = answer[-1]
    is_measure = last.pos == "NOUN" and is_at(adjective, 0, ("tall", "high", "wide", "deep", "old", "thick"))
    is_degree = last.norm in ("very", "quite", "pretty", "extremely", "fairly")
    return [*answer, *adjective] if is_measure or is_degree else answer


def _is_bare(answer: Terms) -> bool:
    """Whether it opens with a noun phrase."""
    return phrase_end(with_noun_first(answer), 0) > 0 and not answer[0].is_preposition


def _after(preposition: str, answer: Terms) -> Terms:
    return [new(preposition, "ADP"), *answer]
