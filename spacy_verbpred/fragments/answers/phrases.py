"""The phrases and clauses that words form."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...language import inflection, words
from ...language.words import word_set
from .terms import DETERMINERS, PREPOSITIONS, SUBORDINATORS, TIME_ADVERBS, Term, Terms, find, is_at

NOMINAL = word_set("NOUN PROPN NUM ADJ SYM")
MODIFYING = word_set("amod compound nummod nmod poss quantmod")
LINKS = PREPOSITIONS | {"and", "or", ","}
SAYING_WHEN = SUBORDINATORS | TIME_ADVERBS | {"during"}


class Phrase(NamedTuple):
    """A noun phrase from `start` to `end`. Its preposition, if it has one, stands just before `start`."""

    start: int
    end: int
    preposition: str

    @property
    def head(self) -> int:
        return self.end - 1


def phrase_end(terms: Sequence[Term], start: int) -> int:
    """The end of the plain noun phrase that opens here, or `start` if none does."""
    has_head = False
    for place in range(start, len(terms)):
        term, after = terms[place], terms[place + 1] if place + 1 < len(terms) else None
        if term.tag == "POS" or (term.norm == "-" and term.joined and place > start):
            has_head = False
        elif _is_determiner(term, after):
            if has_head:
                return place
        elif term.pos == "PRON":
            return place + 1 if place == start or term.norm == "one" else place
        elif _is_nominal(term) or term.is_time:
            if has_head and not _continues_noun(terms[place - 1], term):
                return place
            has_head = term.pos in ("NOUN", "PROPN")
        elif has_head or not (term.pos == "ADV" and after and after.pos in ("ADJ", "NUM")):  # "very old"
            return place
    return max(start, len(terms))


def _is_nominal(term: Term) -> bool:
    return term.pos in NOMINAL or term.dep == "amod"


def _is_determiner(term: Term, after: Term | None) -> bool:
    if term.pos == "DET" or (term.norm in DETERMINERS and term.norm != "her"):
        return True
    return term.tag == "PRP$" and after is not None and _is_nominal(after) and not after.is_time


def _continues_noun(noun: Term, term: Term) -> bool:
    """Of "bus stop" and "Maria Lopez", unlike "(gave) Anna flowers" and "(saw) Tom yesterday"."""
    is_compound = (term.pos == "NOUN" and noun.dep != "dative") or term.pos == noun.pos == "PROPN"
    return noun.dep in MODIFYING or (is_compound and not term.is_time)


def phrases(terms: Sequence[Term]) -> list[Phrase]:
    found, start = [], 0
    while start < len(terms):
        end = phrase_end(terms, start)
        if end > start:
            found.append(Phrase(start, end, terms[start - 1].norm if start and terms[start - 1].is_preposition else ""))
        start = max(end, start + 1)
    return found


def whole_end(terms: Sequence[Term], start: int, links: Collection[str] = ("of", "and", "or")) -> int:
    """The end of a noun phrase with those that `links` tie to it."""
    end = phrase_end(terms, start)
    while end > start and is_at(terms, end, links) and phrase_end(terms, end + 1) > end + 1:
        end = phrase_end(terms, end + 1)
    return end


def is_phrase(terms: Sequence[Term]) -> bool:
    """Whether the words are one noun phrase, with any prepositions before and in it, and nothing else."""
    start = find(terms, lambda term: term.pos not in ("ADV", "ADP") and not term.is_preposition)
    return start < whole_end(terms, start, LINKS) == len(terms)


def is_time(terms: Sequence[Term]) -> bool:
    """Of a phrase such as "last week", "in 1987" or "soon"."""
    last = terms[-1]
    is_year = last.norm.isdigit() and len(last.norm) == 4
    return last.is_time or last.norm in TIME_ADVERBS or is_year or last.norm in ("time", "times") or ":" in last.norm


def has_main_clause(terms: Sequence[Term]) -> bool:
    """Whether a finite verb follows a subject, outside any relative or subordinate clause."""
    if terms[0].is_auxiliary and terms[0].pos == "AUX" and terms[0].tag != "VB" and terms[1:]:
        return True
    for place, term in enumerate(terms):
        is_subordinator = term.norm in SUBORDINATORS and term.norm != "so"
        if (is_subordinator or (place and term.norm in words.RELATIVES)) and place + 1 < len(terms):
            return False
        is_finite = term.is_finite or (term.pos == "AUX" and term.is_auxiliary)
        if place and is_finite and term.dep not in ("relcl", "acl"):
            before = terms[place - 1]
            is_noun = place + 1 == len(terms) and before.norm in DETERMINERS
            if not is_noun and before.pos != "CCONJ" and any(each.pos != "ADV" for each in terms[:place]):
                return True
    return False


def before_time(terms: Terms, start: int = 1) -> int:
    """The place of the words that close a clause by saying when: a place or a manner goes before them."""
    places = [find(terms, lambda term: term.norm in SAYING_WHEN, start)]
    for phrase in phrases(terms):
        if phrase.start >= start and is_time(terms[phrase.start : phrase.end]):
            is_object = not phrase.preposition and terms[phrase.start].norm in DETERMINERS - {"every", "each"}
            if not is_object:
                places.append(phrase.start - bool(phrase.preposition))
    return min(places)


def with_noun_first(answer: Terms) -> Terms:
    """Alone, "Water" and "Fish" are often tagged as verbs, and a rare word as anything."""
    word = answer[0]
    is_alone = len(answer) == 1 or answer[1].norm in ("and", "or", ",", "of")
    is_doubtful = word.pos in ("VERB", "INTJ", "X", "ADV", "PUNCT", "ADP") and word.tag != "VBG"
    if not (is_alone and is_doubtful and words.is_content(word.norm)):
        return answer
    noun = word.as_noun()
    is_adverb = word.norm.endswith("ly") and not inflection.is_lemma(noun.lemma, "noun")
    return answer if is_adverb else [noun, *answer[1:]]
