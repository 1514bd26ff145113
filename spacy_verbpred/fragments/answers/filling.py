"""Putting a reply into the gap of a question with a question word."""

from ...language import inflection, words
from ...language.words import word_set
from ..lexicon import Lexicon
from .adverbials import PLACE_ADVERBS, adverbial
from .phrases import is_time, phrase_end, with_noun_first
from .questions import NOMINAL_QUESTIONS, Clause
from .replies import Reply
from .terms import DETERMINERS, SUBORDINATORS, Terms, is_at, new, skip, spelling
from .wording import FREQUENCIES, agreeing, in_sentence, negated, with_frequency

KINDS = word_set("kind kinds sort sorts type types")
AMOUNTS = words.QUANTIFIERS | word_set("little enough dozen hundred thousand million no")


def filled(clause: Clause, reply: Reply, lexicon: Lexicon) -> Terms | None:
    """None if the reply isn't the kind of phrase that the question asks for."""
    before, after = clause.terms[: clause.gap], clause.terms[clause.gap :]
    answer = in_sentence(reply.terms, lexicon, is_name=clause.asks == "who" or "name" in spelling(before))
    if not answer or answer[0].norm in words.QUESTION_WORDS - {"when", "where"}:
        return None
    is_amount = clause.asks == "how many" and len(answer) > 1 and answer[1].pos == "NUM"
    if is_amount and answer[0].norm in ("about", "over", "under", "around"):
        answer = [answer[0]._replace(dep="quantmod", pos="ADV"), *answer[1:]]
    is_subject = not before or (bool(after) and after[0].is_verb and before[-1].is_verb)
    if reply.is_subject and not is_subject:
        return None
    if clause.asks == "what" and (action := _action(before, answer, after)):
        return action
    if before and (before[-1].is_preposition or before[-1].norm == "to") and not is_subject:
        is_place = clause.asks == "where" and before[-1].norm != "from" and answer[0].norm in PLACE_ADVERBS
        before = before[:-1] if answer[0].is_preposition or is_place else before
        phrase = _with_noun(clause, with_noun_first(answer))
    elif clause.asks in NOMINAL_QUESTIONS:
        phrase = _with_noun(clause, with_noun_first(answer))
        if not _is_nominal(phrase, clause.asks, is_subject):
            return None
    elif len(answer) == 1 and answer[0].norm in FREQUENCIES:
        return with_frequency(clause.terms, answer)
    else:
        phrase = adverbial(clause, answer) or []
    if not phrase:
        return None
    if reply.denies and is_subject and phrase[0].norm in AMOUNTS:
        return [*before, *agreeing([new("not", "PART"), *phrase], after)]
    terms = [*before, *agreeing(phrase, after)] if is_subject else [*before, *phrase, *after]
    return negated(terms) if reply.denies else terms


def _is_nominal(phrase: Terms, asks: str, is_subject: bool) -> bool:
    first = phrase[0]
    if first.norm in SUBORDINATORS or (first.is_verb and first.tag not in ("VBG", "VBN")):
        return False
    if first.is_preposition and is_subject and asks != "how many":
        return False
    if asks in ("who", "what") and all(term.pos in ("ADV", "INTJ") for term in phrase):
        return False
    is_date = is_time(phrase) and phrase_end(phrase, 0) == len(phrase)
    return asks != "who" or not is_date or phrase[-1].norm in ("april", "may", "june")


def _with_noun(clause: Clause, answer: Terms) -> Terms:
    """The answer with the question's noun, where it lacks one: "three tickets", "Sam's bike", "Italian food"."""
    noun, last = clause.noun, answer[-1]
    if not noun or spelling(noun[-1:]) in spelling(answer).split():
        return answer
    if clause.asks == "how many":
        return _counting(answer, noun)
    if clause.asks == "whose":
        if last.dep == "'s":  # was taken for "is"
            return [*answer[:-1], last._replace(tag="POS", text="'s", joined=True), *noun]
        return [*answer, *noun] if last.tag == "POS" else answer
    if last.pos == "ADJ" and is_at(noun, 0, KINDS) and len(noun) > 2:
        return [*answer, *noun[2:]]
    if last.norm in ("one", "ones") and len(answer) > 1 and noun[-1].pos == "NOUN" and noun[-1].norm != "one":
        return [*answer[:-1], last._replace(pos="NOUN", norm=noun[-1].norm, lemma=noun[-1].lemma, said=False)]
    return answer


def _counting(answer: Terms, noun: Terms) -> Terms:
    last, is_partitive = answer[-1], noun[0].norm == "of"
    if last.norm == "none" and not is_partitive:
        return [*answer[:-1], last.spelled("no")._replace(pos="DET"), *noun]
    if last.pos == "NUM" and last.norm in ("one", "1") and not is_partitive:
        return [*answer, *noun[:-1], noun[-1].spelled(inflection.singular(noun[-1].norm)).as_noun()]
    if last.pos == "NUM" or last.norm in AMOUNTS:
        return [*answer, *noun]
    is_measure = last.pos == "NOUN" and noun[0].norm not in ("money", "time", "of") and noun[-1].tag != "NNS"
    return [*answer, new("of", "ADP"), *noun] if is_measure or last.norm in ("lot", "lots", "couple") else answer


def _action(before: Terms, answer: Terms, after: Terms) -> Terms | None:
    """The answer's verb in the place and the form of "do": "What are you doing? Reading." """
    if not before or before[-1].lemma != "do" or before[-1].pos != "VERB":
        return None
    place = skip(answer, ("just", "to", "only"))
    if place == len(answer) or answer[place].norm in DETERMINERS:
        return None
    verb = answer[place]
    tag = next((tag for tag in ("VBG", "VBD", "VBN", "VB") if verb.can_be(tag)), None)
    if not tag or (tag == "VB" and not verb.is_verb and before[-1].tag == "VBG"):
        return None
    verb = verb.as_verb(tag)
    verb = verb.spelled(inflection.inflect(verb.lemma, before[-1].tag))._replace(tag=before[-1].tag)
    return [*before[:-1], verb, *answer[place + 1 :], *after]
