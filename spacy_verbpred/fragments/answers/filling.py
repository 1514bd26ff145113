"""Putting a reply into the gap of a question with a question word."""

from ...language import inflection, words
from ...language.words import word_set
from ..lexicon import Lexicon
from .gaps import MOVING
from .questions import Clause
from .replies import Reply
from .terms import BE, DETERMINERS, SUBORDINATORS, Terms, find, is_at, is_time, new, phrase_end, spelling
from .wording import agreeing, in_sentence, negated

KINDS = word_set("kind kinds sort sorts type types")
PLACE_ADVERBS = word_set(
    "home here there upstairs downstairs abroad outside inside outdoors indoors nowhere somewhere everywhere anywhere "
    "online away back out nearby downtown overseas north south east west left right straight next close"
)
REASONS = SUBORDINATORS | word_set("to for due owing out in from just")
AMOUNTS = words.QUANTIFIERS | word_set("little enough dozen hundred thousand million no")
FREQUENCIES = word_set("never always sometimes often usually rarely seldom occasionally hardly")
LINKING = word_set("be feel look seem sound taste smell do go like want find take")
FLAT_ADVERBS = word_set("fine fast hard well slow loud ok okay great alone online")
MEASURING = word_set("take last be need spend want wait stay")


def filled(clause: Clause, reply: Reply, lexicon: Lexicon) -> Terms | None:
    """None if the reply isn't the kind of phrase that the question asks for."""
    before, after = clause.terms[: clause.gap], clause.terms[clause.gap :]
    answer = in_sentence(reply.terms, lexicon, is_name=clause.asks == "who" or "name" in spelling(before))
    if not answer or answer[0].norm in words.QUESTION_WORDS - {"when", "where"}:
        return None
    if len(answer) > 1 and answer[1].pos == "NUM" and answer[0].norm in ("about", "over", "under", "around"):
        answer[0] = answer[0]._replace(dep="quantmod", pos="ADV") if clause.asks == "how many" else answer[0]
    is_subject = not before or (bool(after) and after[0].is_verb and before[-1].is_verb)
    if reply.is_subject and not is_subject:
        return None
    if clause.asks == "what" and (action := _action(before, answer, after)):
        return action
    if before and (before[-1].is_preposition or before[-1].norm == "to") and not is_subject:
        is_place = clause.asks == "where" and before[-1].norm != "from" and answer[0].norm in PLACE_ADVERBS
        before = before[:-1] if answer[0].is_preposition or is_place else before
        phrase = _with_noun(clause, as_noun(answer))
    elif clause.asks in ("who", "what", "which", "whose", "how many"):
        phrase = _with_noun(clause, as_noun(answer))
        is_clause = answer[0].norm in SUBORDINATORS or (phrase[0].is_verb and phrase[0].tag not in ("VBG", "VBN"))
        is_adverb = all(term.pos in ("ADV", "INTJ") for term in phrase) and clause.asks in ("who", "what")
        has_preposition = phrase[0].is_preposition and is_subject and clause.asks != "how many"
        if is_clause or is_adverb or has_preposition or (clause.asks == "who" and not _is_someone(phrase)):
            return None
    elif len(answer) == 1 and answer[0].norm in FREQUENCIES:
        return with_frequency(clause.terms, answer)
    else:
        phrase = _adverbial(clause, answer) or []
    if not phrase:
        return None
    if reply.denies and is_subject and phrase[0].norm in AMOUNTS:
        return [*before, *agreeing([new("not", "PART"), *phrase], after)]
    terms = [*before, *agreeing(phrase, after)] if is_subject else [*before, *phrase, *after]
    return negated(terms) if reply.denies else terms


def with_frequency(terms: Terms, adverb: Terms) -> Terms:
    place = find(terms, lambda term: term.pos == "AUX") + 1
    return [*terms[:place], *adverb, *terms[place + is_at(terms, place, ["ever"]) :]]


def _is_someone(phrase: Terms) -> bool:
    return not (is_time(phrase) and phrase_end(phrase, 0) == len(phrase)) or phrase[-1].norm in ("april", "may", "june")


def as_noun(answer: Terms) -> Terms:
    """Alone, "Water" and "Fish" are often tagged as verbs, and a rare word as anything."""
    word = answer[0]
    is_alone = len(answer) == 1 or answer[1].norm in ("and", "or", ",", "of")
    is_doubtful = (
        word.pos in ("VERB", "INTJ", "X", "ADV", "PUNCT", "ADP") and word.tag != "VBG" and words.is_content(word.norm)
    )
    lemma = inflection.singular(word.norm)
    if is_alone and is_doubtful and (inflection.is_lemma(lemma, "noun") or not word.norm.endswith("ly")):
        return [word._replace(pos="NOUN", tag="NN" if lemma == word.norm else "NNS", lemma=lemma), *answer[1:]]
    return answer


def _with_noun(clause: Clause, answer: Terms) -> Terms:
    """The answer with the question's noun, where it lacks one: "three tickets", "Sam's bike", "Italian food"."""
    noun, last = clause.noun, answer[-1]
    if not noun or spelling(noun[-1:]) in spelling(answer).split():
        return answer
    if clause.asks == "how many":
        if last.norm == "none" and not is_at(noun, 0, ["of"]):
            return [*answer[:-1], last.spelled("no")._replace(pos="DET"), *noun]
        if last.pos == "NUM" or last.norm in AMOUNTS:
            one = noun[-1].spelled(inflection.singular(noun[-1].norm))._replace(tag="NN")
            return [*answer, *noun[:-1], one if last.norm in ("one", "1") and noun[0].norm != "of" else noun[-1]]
        is_measure = last.pos == "NOUN" and not is_at(noun, 0, ("money", "time", "of")) and noun[-1].tag != "NNS"
        return [*answer, new("of", "ADP"), *noun] if is_measure or last.norm in ("lot", "lots", "couple") else answer
    if clause.asks == "whose":
        return (
            [*answer[:-1], last._replace(tag="POS", text="'s", joined=True), *noun]
            if last.dep == "'s"
            else ([*answer, *noun] if last.tag == "POS" else answer)
        )
    if last.pos == "ADJ" and is_at(noun, 0, KINDS) and len(noun) > 2:
        return [*answer, *noun[2:]]
    if last.norm in ("one", "ones") and len(answer) > 1 and noun[-1].pos == "NOUN" and noun[-1].norm != "one":
        return [*answer[:-1], last._replace(pos="NOUN", norm=noun[-1].norm, lemma=noun[-1].lemma, said=False)]
    return answer


def _action(before: Terms, answer: Terms, after: Terms) -> Terms | None:
    """The answer's verb in the place and the form of "do": "What are you doing? Reading." """
    if not before or before[-1].lemma != "do" or before[-1].pos != "VERB":
        return None
    place = find(answer, lambda term: term.norm not in ("just", "to", "only"))
    if place == len(answer) or answer[place].norm in DETERMINERS:
        return None
    verb = answer[place]
    tag = next((tag for tag in ("VBG", "VBD", "VBN", "VB") if verb.can_be(tag)), None)
    if not tag or (tag == "VB" and not verb.is_verb and before[-1].tag == "VBG"):
        return None
    verb = verb.as_verb(tag)
    verb = verb.spelled(inflection.inflect(verb.lemma, before[-1].tag))._replace(tag=before[-1].tag)
    return [*before[:-1], verb, *answer[place + 1 :], *after]


def _adverbial(clause: Clause, answer: Terms) -> Terms | None:
    """The answer to where, when, why or how, with the preposition that it lacks."""
    first, last = answer[0], answer[-1]
    verb = next((term for term in reversed(clause.terms[: clause.gap]) if term.is_verb), clause.terms[0])
    verb_lemma = "be" if verb.norm in BE else verb.lemma
    is_bare = phrase_end(as_noun(answer), 0) > 0 and not first.is_preposition
    if first.is_verb and first.tag not in ("VBG", "VBN") and len(answer) > 1 and not first.is_time:
        return None
    preposition = ""
    if clause.asks == "where":
        if is_time(answer) and is_bare:
            return None
        if is_bare and not any(
            term.norm in PLACE_ADVERBS or term.is_preposition and term.norm != "of" for term in answer
        ):
            is_name = first.norm not in DETERMINERS and last.norm not in ("work", "school")
            answer, preposition = as_noun(answer), "to" if verb_lemma in MOVING else "in" if is_name else "at"
    elif clause.asks == "when":
        is_clock = (first.pos == "NUM" or first.norm in ("noon", "midnight", "half")) and not last.norm.endswith("s")
        is_timely = is_clock or any(is_time([term]) or term.pos == "NUM" for term in answer)
        if not is_timely and not first.is_preposition and first.norm not in SUBORDINATORS and last.pos != "ADV":
            return None
        if first.norm in words.WEEKDAYS or (len(answer) > 1 and first.norm in words.MONTHS):
            preposition = "on"
        elif first.norm in words.MONTHS or (len(answer) == 1 and first.norm.isdigit() and is_time(answer)):
            preposition = "in"
        elif is_clock and last.norm not in ("ago", "later") and not is_at(answer, 1, ("times", "days")):
            preposition = "at"
        preposition = "" if is_at(clause.terms, 0, ["it"]) and clause.noun and verb_lemma == "be" else preposition
    elif clause.asks == "why":
        if first.norm not in REASONS:
            return [new("because", "SCONJ"), new("of", "ADP"), *answer] if is_bare and last.pos == "NOUN" else None
    elif clause.asks == "how long":
        preposition = "for" if is_bare and verb_lemma not in MEASURING and first.norm != "all" else ""
    elif clause.asks == "how":
        if last.pos == "ADJ" and len(answer) < 3 and verb_lemma not in LINKING and last.norm not in FLAT_ADVERBS:
            return None
        if first.tag == "VBG" and len(answer) > 1 and verb_lemma != "be":
            preposition = "by"
        elif len(answer) == 1 and (first.norm.endswith("ly") or inflection.is_lemma(first.norm, "adj")):
            return answer
        elif is_bare and last.pos in ("NOUN", "PROPN") and verb_lemma not in ("be", "feel", "like", "spell", "say"):
            if len(answer) > 1 or verb_lemma not in MOVING | {"get", "pay"}:
                return answer if first.can_be("VBG") else None
            preposition = "by"
    elif (
        last.pos == "NOUN"
        and is_at(clause.noun, 0, ("tall", "high", "wide", "deep", "old", "thick"))
        or last.norm in ("very", "quite", "pretty", "extremely", "fairly")
    ):
        return [*answer, *clause.noun]
    return [new(preposition, "ADP"), *answer] if preposition else answer
