"""The last steps of the network's heads, which need the lexicon or run only for a few words."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import Any, NamedTuple

import numpy as np

from ..language.words import CHATTY, CONTRACTIONS
from ..storage.table import Table
from .lexicon import Lexicon
from .outputs import PRIOR_STEP, PRONOUN_REACH

# As spaCy's tokenizer has them.
NORMS = CONTRACTIONS | CHATTY | {"ll": "will", "ve": "have"}
LEAST_CHANCE = 0.002  # of an antecedent that is worth listing
NARROWER = 0.6  # the share of a type's probability that a narrower one needs, to be named instead


class Analysis(NamedTuple):
    pos: str
    tag: str
    lemma: str
    norm: str
    passive: bool


class Heads:
    def __init__(self, table: Table) -> None:
        self.lexicon = Lexicon(table)
        self.relations: list[str] = table["relations"]
        self.analysis = lru_cache(maxsize=50_000)(self._analysis)
        self._tags: list[list[str]] = [tag.split() for tag in table["tags"]]
        self._synset_vectors, self._synset_scales = table["synset_vectors"], table["synset_scales"]
        self._synsets, self._priors = table["meaning_synsets"], table["meaning_priors"]
        self._entry = lru_cache(maxsize=2_000)(self._vectors_and_priors)
        self._by_distance = table["pronoun_distances"][::-1]
        parents: dict[str, str | None] = table["types"]
        self._types = list(parents)
        self._children = [[i for i, parent in enumerate(parents.values()) if parent == name] for name in parents]
        tops = [i for i, parent in enumerate(parents.values()) if not parent]
        self._broad = [child for top in tops for child in self._children[top]]
        self._covers = np.identity(len(parents), dtype=np.float32)  # for each type, itself and all those under it
        for i in reversed(range(len(parents))):  # a type is listed after its parent
            self._covers[i] += self._covers[self._children[i]].sum(axis=0)

    def _analysis(self, word: str, tag_number: int) -> Analysis:
        pos, tag, *passive = self._tags[tag_number]
        norm = lemma = NORMS.get(word, word)
        if tag.startswith("VB"):
            lemma = self.lexicon.verb_lemma(word, tag)
        elif tag == "NNS":
            lemma = self.lexicon.singular(word)
        return Analysis(pos, tag, lemma, norm, bool(passive))

    def vectors_of(self, meanings: Any) -> np.ndarray:
        synsets = self._synsets[meanings]
        return self._synset_vectors[synsets] * self._synset_scales[synsets, None]

    def _vectors_and_priors(self, entry: str) -> tuple[np.ndarray, np.ndarray]:
        meanings = self.lexicon.entries[entry]
        return self.vectors_of(meanings), self._priors[meanings]

    def meanings(self, vector: np.ndarray, entries: Sequence[tuple[str, float]]) -> list[tuple[int, float]]:
        """The meanings of these entries, each of which has a bonus, with their probabilities; the likeliest first."""
        scored: list[tuple[float, int]] = []
        for entry, bonus in entries:
            vectors, priors = self._entry(entry)
            scored += zip((vectors @ vector + (priors + bonus)).tolist(), self.lexicon.entries[entry], strict=True)
        scored.sort(reverse=True)
        weights = [exp(score - scored[0][0]) for score, _ in scored]
        total = sum(weights)
        return [(meaning, weight / total) for (_, meaning), weight in zip(scored, weights, strict=True)]

    def type_of(self, outputs: np.ndarray, prior_rows: tuple[int, int]) -> str:
        """The likeliest broad type, or the narrowest under it that is sure."""
        in_context, prior_weights = outputs[:-2], outputs[-2:]
        scores = in_context + (prior_weights * PRIOR_STEP) @ self.lexicon.type_priors.take(prior_rows, axis=0)
        shares = (self._covers @ np.exp(scores - scores.max())).tolist()
        found = max(self._broad, key=shares.__getitem__)
        while children := self._children[found]:
            child = max(children, key=shares.__getitem__)
            if shares[child] < NARROWER * shares[found]:
                break
            found = child
        return self._types[found]

    def antecedents(self, pronoun: int, vector: np.ndarray, mentions: np.ndarray) -> list[tuple[int, float]]:
        first = max(pronoun - PRONOUN_REACH, 0)
        scores = mentions[first:pronoun] @ vector + self._by_distance[PRONOUN_REACH - (pronoun - first) :]
        best = scores.max(initial=0)  # that it stands for nothing scores 0
        weights = np.exp(scores - best)
        chances = weights / (weights.sum() + exp(-best))
        return [(first + word, chances.item(word)) for word in np.flatnonzero(chances > LEAST_CHANCE).tolist()]
