"""English inflection: the spelling rules, and a shipped table of the words that they get wrong.

Words are in lower case. Forms are named by Penn tags: VBD is the past, VBN the past participle, NNS the plural.
"""

import re
from collections.abc import Container
from functools import cache, lru_cache

from ..storage.table import SHIPPED, Table, installed

KIND = "inflections"
ENDINGS = {"VBD": "ed", "VBN": "ed", "VBG": "ing", "VBZ": "s", "NNS": "s", "JJR": "er", "JJS": "est"}
TAGS = {"verb": ("VBD", "VBN", "VBG", "VBZ"), "noun": ("NNS",), "adj": ("JJR", "JJS")}
_PARTS = {tag: part for part, tags in TAGS.items() for tag in tags}
_PRESENT_OF_BE = ("am", "are")
_SHORT_SYLLABLE = re.compile("^(?:qu|[^aeiou])*[aeiou][bdglmnprt]$")
_LONE_Y = re.compile("[^aeiou]y$")
_BRITISH = re.compile("(?<=...)(ours?|ise|ence)$|^plough")
_AMERICAN = {"our": "or", "ours": "ors", "ise": "ize", "ence": "ense", "plough": "plow"}


def inflect(lemma: str, tag: str) -> str:
    """The usual form: ("panic", "VBD") gives "panicked". A tag without an ending, such as VB, gives the lemma."""
    return _variants(lemma, tag)[0] if tag in ENDINGS else lemma


def forms(lemma: str, part: str) -> frozenset[str]:
    """A "verb", "noun" or "adj" with all its forms, in every spelling."""
    present = _PRESENT_OF_BE if (lemma, part) == ("be", "verb") else ()
    return frozenset({lemma, *present, *(form for tag in TAGS[part] for form in _variants(lemma, tag))})


def is_lemma(word: str, part: str) -> bool:
    return word in _lemmas(part)


def lemmas(word: str, tag: str) -> list[str]:
    """The known words that have this form, the commonest first: ("leaves", "NNS") gives ["leaf", "leave"]."""
    known = _lemmas(_PARTS[tag])
    found = {*_irregular_lemmas(tag).get(word, ()), *_stems(word, tag)}
    return sorted((lemma for lemma in found if lemma in known and word in _variants(lemma, tag)), key=known.__getitem__)


def verb_base(word: str) -> str:
    """The verb that a word is a form of. One that is a verb itself ("found") or unknown stays as it is."""
    if is_lemma(word, "verb"):
        return word
    bases = (lemma for tag in TAGS["verb"] for lemma in lemmas(word, tag))
    return next(bases, "be" if word in _PRESENT_OF_BE else word)


@lru_cache(maxsize=10_000)
def singular(word: str) -> str:
    return next(iter(lemmas(word, "NNS")), word)


def guess_lemma(word: str, tag: str, known: Container[str]) -> str:
    """The lemma of a word that the table lacks: a `known` one if the spelling rules allow."""
    fitting = [guess for guess in _stems(word, tag) if guess and regular(guess, tag) == word]
    return next((guess for guess in [*fitting, word] if guess in known), fitting[0] if fitting else word)


def spellings(word: str) -> set[str]:
    """A British word and its American spelling."""
    return {word, _BRITISH.sub(lambda part: _AMERICAN[part[0]], word)}


def regular(lemma: str, tag: str) -> str:
    """The form that the spelling rules give."""
    ending = ENDINGS[tag]
    if ending == "s":
        if _LONE_Y.search(lemma):
            return lemma[:-1] + "ies"
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if _SHORT_SYLLABLE.search(lemma):
        return lemma + lemma[-1] + ending
    if ending == "ing":
        return (lemma if lemma.endswith(("ee", "oe", "ye")) else lemma.removesuffix("e")) + ending
    return (lemma[:-1] + "i" if _LONE_Y.search(lemma) else lemma.removesuffix("e")) + ending


def _stems(word: str, tag: str) -> tuple[str, ...]:
    stem = word.removesuffix(ENDINGS[tag])
    return stem, stem + "e", stem[:-1], stem[:-1] + "y", stem[:-2] + "y"


def _variants(lemma: str, tag: str) -> list[str]:
    return _exceptions(tag).get(lemma) or [regular(lemma, tag)]


@cache
def _exceptions(tag: str) -> dict[str, list[str]]:
    return _table()[tag]


@cache
def _irregular_lemmas(tag: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for lemma, variants in _exceptions(tag).items():
        for form in variants:
            found.setdefault(form, []).append(lemma)
    return found


@cache
def _lemmas(part: str) -> dict[str, int]:
    """Each with its rank by frequency."""
    return {lemma: rank for rank, lemma in enumerate(_table()[part])}


def _table() -> Table:
    return installed(SHIPPED / f"{KIND}.zip", KIND)
