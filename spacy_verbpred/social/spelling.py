"""The standard spelling of one word."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, product
from math import inf
from string import ascii_lowercase

from ..storage.model import TableModel
from ..storage.table import Table

VOWELS = "aeiouy"
MIN_LETTERS, MAX_LETTERS = 5, 20  # shorter words are an edit away from too many others
MAX_STRETCHES = 4
EVERYDAY = 4_000
COMMON = 15_000  # a typo is corrected only to one of this many commonest words
RARE = 25_000  # past these, a word may be a misspelling that the corpus has too


class Speller(TableModel):
    KIND = "spelling"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.forms: list[str] = table["words"]  # in their usual case, commonest first
        self.ranks = {form.lower(): rank for rank, form in enumerate(self.forms)}
        self.abbreviations: dict[str, str] = table["abbreviations"]

    @cached_property
    def splits(self) -> dict[str, list[list[str]]]:
        """The pieces of each word such as "wanna", with their standard words."""
        return self.table["splits"]

    @cached_property
    def asides(self) -> frozenset[str]:
        return frozenset(self.table["asides"])

    def standard(self, word: str, *, recase: bool) -> str:
        """`recase` says that the word's case carries no information, as in a shouted sentence."""
        lower = word.lower()
        if word != lower and not recase and not re.search(r"(.)\1\1", lower):
            return word if word.isupper() or len(word) < 3 else self.abbreviations.get(lower, word)
        if lower in self.abbreviations:
            return self.abbreviations[lower]
        if not (lower.isascii() and lower.isalpha()):
            return lower if recase else word
        if self._rank(lower) >= RARE and (better := self._unstretched(lower) or self._dropped_g(lower)):
            return self.abbreviations.get(better) or self.forms[self.ranks[better]]
        if lower in self.ranks:
            keeps_its_case = word == lower and len(word) <= 3 and word != "i" and not recase  # "us" is not "US"
            return word if keeps_its_case else self.forms[self.ranks[lower]]
        return self._corrected(lower) or word

    def _rank(self, word: str) -> float:
        return self.ranks.get(word, inf)

    def _commonest(self, candidates: Iterable[str], limit: int) -> str | None:
        best = min(candidates, key=self._rank, default=None)
        return best if best and self._rank(best) < limit else None

    def _unstretched(self, word: str) -> str | None:
        """As in "sooooo", "goooood" and "lovee"."""
        runs = [(letter, len(list(run))) for letter, run in groupby(word)]
        doubled = [length for _, length in runs if length > 1]
        if not 0 < len(doubled) <= MAX_STRETCHES:
            return None
        if max(doubled) == 2 and word in self.ranks and runs[-1][1] == 1:  # a rare word with a double letter inside
            return None
        options = ([letter * 2, letter] if length > 1 else [letter] for letter, length in runs)
        candidates = [other for other in map("".join, product(*options)) if other != word]
        # Longer spellings come first, so that "tooo" is "too" although "to" is commoner.
        everyday = next((other for other in candidates if self._rank(other) < EVERYDAY), None)
        return everyday or (self._commonest(candidates, RARE) if max(doubled) > 2 else None)

    def _dropped_g(self, word: str) -> str | None:
        return self._commonest([word + "g"], COMMON) if word.endswith("in") else None

    def _corrected(self, word: str) -> str | None:
        if not MIN_LETTERS <= len(word) <= MAX_LETTERS or word.removesuffix("s") in self.ranks:
            return None
        best = self._commonest(slips(word), COMMON)
        return best if best and self.forms[self.ranks[best]] == best else None


def slips(word: str) -> Iterator[str]:
    """What the word would be but for one slip after its first letter: a swap, a gap, an extra letter, a wrong vowel."""
    for i in range(1, len(word)):
        before, letter, after = word[:i], word[i], word[i + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield from (before + missing + letter + after for missing in ascii_lowercase)
        if after:
            yield before + after
            if letter in VOWELS:
                yield from (before + vowel + after for vowel in VOWELS)
