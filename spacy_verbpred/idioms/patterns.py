"""From an idiom's dictionary form to the words that must occur, and what may stand between them."""

from functools import cache
from typing import NamedTuple

from ..errors import InputError
from ..language.inflection import forms as inflected
from ..language.inflection import is_lemma, lemmas, singular, spellings, verb_base
from ..language.words import (
    ARTICLES,
    FUNCTION_WORDS,
    NEGATIONS,
    PARTICLES,
    PERSONS,
    PREPOSITIONS,
    REFLEXIVES,
    is_content,
)
from .words import split

OBJECT, POSSESSIVE = "object", "possessive"
MAX_WORDS = 40
_SOMEONE = {"someone", "somebody", "something", "sb", "sth"}
_OWNERS = {"your", "their", "his", "her", "its"}
_MAY_BE_OPEN = ARTICLES | _SOMEONE | _OWNERS | {"one", "own", "you"}
_ALIKE = {
    "not": NEGATIONS,
    "yourself": REFLEXIVES,
    "oneself": REFLEXIVES,
    "'s": frozenset({"'s", "is", "was"}),
    "can": frozenset({"can", "could"}),
    "will": frozenset({"will", "would"}),
    "on": frozenset({"on", "upon"}),
    "till": frozenset({"till", "until"}),
}
_AUXILIARIES = {"be", "is", "are", "have", "has", "do"}
_SHORTENED = {"be": {"'s"}, "have": {"'d"}}
_SPEAKERS = {"i", "you", "my", "that"}
_NEVER_PASSIVE = {"be", "have", "go", "come", "get"}


class Word(NamedTuple):
    """A fixed word with the forms that it may take, and the article, slot or comma that comes before it."""

    text: str
    forms: frozenset[str]
    noun: bool = False
    article: str = ""
    slot: str = ""
    comma: bool = False


class Pattern(NamedTuple):
    """One `wording` of an idiom: its dictionary form, or a variant. `entry` is its number in the lexicon."""

    idiom: str
    words: tuple[Word, ...]
    wording: str = ""
    entry: int | None = None
    may_be_verbal: bool = True

    @property
    def content(self) -> list[str]:
        return [word.text for word in self.words if is_content(word.text)]

    @property
    def is_prepositional(self) -> bool:
        return self.words[0].text in PREPOSITIONS

    @property
    def is_exclamation(self) -> bool:
        """Whether it is a short remark by itself: "my bad", "you don't say"."""
        return self.idiom.endswith("!") or (self.words[0].text in _SPEAKERS and len(self.content) < 2)


def needed_words(wording: str) -> list[str]:
    """Words that are sure to be fixed in a wording's pattern. Finding them is far quicker than compiling it."""
    return [form for chunk in wording.split() for form in _needed_in(chunk)]


@cache
def _needed_in(chunk: str) -> list[str]:
    return [form for form in split(chunk) if form.isalnum() and form not in _MAY_BE_OPEN]


@cache
def any_form(word: str) -> frozenset[str]:
    """The forms that a fixed word may take, wherever it stands in a pattern."""
    return _forms(word, False, False) | _forms(word, True, False) if word in _ALIKE else _forms(word, False, False)


def compile_pattern(wording: str) -> Pattern:
    forms = [form for chunk in wording.split() for form in split(chunk)]
    words: list[Word] = []
    article, slot, comma = "", "", False
    for before, form, after in zip(("", *forms), forms, (*forms[1:], ""), strict=False):
        if form in ARTICLES and after.isalnum() and (form, after) != ("a", "to"):
            article = "the" if form == "the" else "a"
        elif (form in _OWNERS and after) or (after == "'s" and (form == "one" or form in _SOMEONE)):
            slot = POSSESSIVE
        elif form in _SOMEONE and words and (after or before in PREPOSITIONS or len(words) > 1):
            slot = OBJECT
        elif not form[-1].isalnum():
            comma = comma or form == ","
        elif not (slot == POSSESSIVE and form in ("'s", "own") and after):
            noun = bool(article) or slot == POSSESSIVE
            noun = noun or (before in PREPOSITIONS and before != "to" and form not in FUNCTION_WORDS)
            anyone = form in ("you", "one") and after in ("can", "could")
            alternatives = PERSONS if anyone else _forms(form, noun, not words)
            words.append(Word(form, alternatives, noun, article, slot, comma))
            article, slot, comma = "", "", False
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError(
            f"An idiom needs 1 to {MAX_WORDS} fixed words, but {wording[:80]!r} has {len(words)}. "
            'Give a dictionary form, such as "pull someone\'s leg".'
        )
    return Pattern(" ".join(wording.split()), tuple(words), wording)


@cache
def _forms(word: str, noun: bool, first: bool) -> frozenset[str]:
    """Matching goes by form, since taggers stumble on idioms and headlines."""
    if word in _AUXILIARIES:
        return _verb_forms(word)
    if word in FUNCTION_WORDS and not (noun and word in ("can", "will")) or word in _ALIKE and not noun:
        return _ALIKE.get(word, frozenset({word}))
    # An ending on the first word is part of the idiom: "handed down" is not "hands down".
    if (len(word) < 3 and word != "go") or (first and not noun and _has_ending(word)):
        return frozenset({word})
    forms: set[str] = set()
    for spelling in spellings(word):
        forms |= {spelling, *inflected(singular(spelling), "noun")}
        if is_lemma(spelling, "adj"):
            forms |= {form for form in inflected(spelling, "adj") if form[:2] == spelling[:2]}  # not "worst" for "bad"
        if not noun and not (spelling.endswith("ing") and is_participle_or_past(spelling)):
            forms |= _verb_forms(spelling)
    return frozenset(forms - FUNCTION_WORDS | {word})


def _has_ending(word: str) -> bool:
    return (singular(word) != word and not is_lemma(word, "verb")) or is_participle_or_past(word)


def _verb_forms(word: str) -> frozenset[str]:
    base = verb_base(word)
    forms = inflected(base, "verb")
    clipped = {form[:-1] for form in forms if form.endswith("ing") and len(form) > 5}  # kickin'
    return forms | clipped | _SHORTENED.get(base, set())


@cache
def is_participle_or_past(word: str) -> bool:
    return not is_lemma(word, "verb") and any(lemmas(word, tag) for tag in ("VBD", "VBN", "VBG"))


@cache
def orders(pattern: Pattern) -> list[tuple[str, tuple[int, ...]]]:
    """The orders in which a pattern's words may come, by name: as written, with a moved particle, or object first."""
    texts = [word.text for word in pattern.words]
    rest = tuple(range(1, len(texts)))
    found = [("", (0, *rest))]
    if not rest or pattern.is_prepositional or is_participle_or_past(texts[0]):
        return found
    if len(rest) > 1 and texts[-1] in PARTICLES:
        found.append(("particle", (0, rest[-1], *rest[:-1])))
    if len(rest) > 1 and texts[1] in PARTICLES:
        found.append(("particle", (0, *rest[1:], 1)))
    if texts[0] not in _NEVER_PASSIVE and texts[1] not in PREPOSITIONS and pattern.words[1].slot != OBJECT:
        found += [("passive", (*rest[:cut], 0, *rest[cut:])) for cut in rest[:3] if texts[cut] not in FUNCTION_WORDS]
    return found
