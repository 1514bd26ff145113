"""What the encoder knows of words without their context: lemmas, a verb's meanings, and a noun's usual types."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..language import inflection
from ..language.words import AUXILIARY_LEMMAS
from ..storage.table import Table

# "Be" and "have" with their clitics, the "r" of posts, and the first halves of "gonna" and "wanna".
CLIPPED = {form: lemma for form, lemma in AUXILIARY_LEMMAS.items() if lemma in ("be", "have")}
CLIPPED |= {"r": "be", "gon": "go", "wan": "want"}
PHRASE_REACH = 5  # how far the "off" of "turn off" may stand from its verb
NAME_WORDS = 4


class Lexicon:
    def __init__(self, parts: Table | Mapping[str, Any]) -> None:
        self._parts = parts
        self.singular = lru_cache(maxsize=50_000)(self._singular)
        # A verb entry, such as "turn" or "turn off", owns a run of the meanings.
        entries, starts = parts["entries"], parts["entry_starts"].tolist()
        self.entries: dict[str, range] = dict(zip(entries, map(range, starts, starts[1:]), strict=True))
        self._phrases: dict[str, dict[str, list[list[str]]]] = {}
        for verb, *rest in (entry.split() for entry in entries if " " in entry):
            self._phrases.setdefault(verb, {}).setdefault(rest[0], []).append(rest)
        # Row 0 says nothing, and serves the words that aren't listed.
        self.type_priors: np.ndarray = parts["type_priors"]
        self.nouns, self.names = (
            dict(zip(parts[kind], parts[f"{kind}_priors"].tolist(), strict=True)) for kind in ("nouns", "names")
        )

    @cached_property
    def meanings(self) -> list[tuple[str, str]]:
        """Each verb entry with each of its synsets."""
        synsets, numbers = self._parts["synsets"], self._parts["meaning_synsets"].tolist()
        return [(entry, synsets[numbers[i]]) for entry, meanings in self.entries.items() for i in meanings]

    def verb_lemma(self, word: str, tag: str) -> str:
        if word in CLIPPED:
            return CLIPPED[word]
        if tag == "VBG" and word.endswith("in"):
            word += "g"
        inflected = tag in inflection.ENDINGS
        listed = inflection.lemmas(word, tag) if inflected else []
        base = listed[0] if listed else inflection.verb_base(word)
        return (
            inflection.guess_lemma(word, tag, self.entries)
            if inflected and not inflection.is_lemma(base, "verb")
            else base
        )

    def _singular(self, word: str) -> str:
        listed = inflection.singular(word)
        return listed if listed in self.nouns else inflection.guess_lemma(word, "NNS", self.nouns)

    def verb_entries(self, lemma: str, words: Sequence[str], verb: int) -> list[tuple[str, int]]:
        """The entries that a verb could stand for among these lower-case words, each with its last word."""
        found = [(lemma, verb)] if lemma in self.entries else []
        if phrases := self._phrases.get(lemma):
            for start in range(verb + 1, min(verb + 1 + PHRASE_REACH, len(words))):
                for rest in phrases.get(words[start], ()):
                    entry = " ".join([lemma, *rest])
                    if words[start : start + len(rest)] == rest and entry not in dict(found):
                        found.append((entry, start + len(rest) - 1))
                if not words[start][0].isalnum() and words[start][0] not in "'-":
                    break
        return found

    def prior_rows(self, words: Sequence[str], noun: int) -> tuple[int, int]:
        """The rows of `type_priors` for the longest common noun, and the longest name, that end in this word."""
        word = words[noun]
        singular = self.singular(word)
        as_noun, as_name = self.nouns.get(word) or self.nouns.get(singular, 0), self.names.get(word, 0)
        for start in range(noun - 1, max(noun - NAME_WORDS, -1), -1):
            word, singular = f"{words[start]} {word}", f"{words[start]} {singular}"
            as_noun, as_name = self.nouns.get(singular, as_noun), self.names.get(word, as_name)
        return as_noun, as_name
