"""Ranking the full messages that a fragment may stand for.

A script's data seldom holds a long fragment word for word. So the messages most like it vote on the opening word, which
is usually the verb, and those that hold the whole fragment share out their opening word's votes.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log

import numpy as np

from .model import Completion
from .prefixes import Prefixes
from .words import Message, split_mark

SHARPNESS = 3  # the power of its cosine that a message votes with
WORD_WEIGHT, LEMMA_WEIGHT, MARK_WEIGHT = 0.5, 1.0, 1.7
FLOOR = 1e-9  # with nothing to go by, the votes are the counts
VERB_SHARE = 0.85  # a word that opens this share of its messages needs no other opening word
LEAST_PROBABILITY = 0.001


class Completer:
    def __init__(self, prefixes: Prefixes, spelled: list[Message]) -> None:
        """`spelled` has the messages of `prefixes` as they were before pooling, which is how they are offered."""
        self.prefixes, self.spelled = prefixes, spelled
        self.openers, self.opener_of = np.unique([message[0] for message in spelled], return_inverse=True)
        rows = [
            _features(message[1:], pooled[1:], message[0].split("_")[1:])
            for message, pooled in zip(spelled, prefixes.messages, strict=True)
        ]
        frequencies = Counter(feature for row in rows for feature in row)
        self.idf = {feature: log(1 + len(rows) / count) for feature, count in frequencies.items()}
        postings = defaultdict(list)
        for index, row in enumerate(rows):
            for feature, weight in self._unit(row).items():
                postings[feature].append((index, weight))
        self.postings = {feature: tuple(map(np.array, zip(*found, strict=True))) for feature, found in postings.items()}

    def complete(self, words: Message, pooled: Message, particles: Iterable[str], n: int) -> list[Completion]:
        # For each message that holds the fragment and more, what more it has.
        holders = {
            index: omitted
            for index, places in self.prefixes.align(pooled).items()
            if (omitted := tuple(word for place, word in enumerate(self.spelled[index]) if place not in places))
        }
        if pooled and self.prefixes.opening_share(pooled[0]) > VERB_SHARE:
            counts = self.prefixes.weights
            weighted = [Completion(self.spelled[i], counts[i], omitted, exact=True) for i, omitted in holders.items()]
        else:
            weighted = self._voted(words, holders, self._votes(_features(words, pooled, particles)))
        total = sum(each.probability for each in weighted)
        return [
            each._replace(probability=each.probability / total)
            for each in heapq.nlargest(n, weighted, key=lambda each: each.probability)
            if each.probability >= LEAST_PROBABILITY * total
        ]

    def _voted(self, words: Message, holders: dict[int, Message], votes: np.ndarray) -> list[Completion]:
        """Each has its votes as its probability. An opening word without holders is simply put before the fragment."""
        by_opener = np.bincount(self.opener_of, votes)
        held = np.bincount(self.opener_of[list(holders)], votes[list(holders)], len(by_opener))
        found = []
        for index, omitted in holders.items():
            opener = self.opener_of[index]
            weight = float(by_opener[opener] * votes[index] / held[opener])
            found.append(Completion(self.spelled[index], weight, omitted, exact=True))
        for word, weight in zip(self.openers[held == 0].tolist(), by_opener[held == 0].tolist(), strict=True):
            if word not in words:
                found.append(Completion((word, *words), weight, (word,), exact=not words and (word,) in self.spelled))
        return found

    def _votes(self, features: dict[str, float]) -> np.ndarray:
        cosines = np.zeros(len(self.spelled))
        for feature, weight in self._unit(features).items():
            indices, weights = self.postings[feature]
            cosines[indices] += weight * weights
        return (cosines**SHARPNESS + FLOOR) * self.prefixes.weights

    def _unit(self, features: dict[str, float]) -> dict[str, float]:
        weighted = {feature: weight * self.idf[feature] for feature, weight in features.items() if feature in self.idf}
        length = sum(weight**2 for weight in weighted.values()) ** 0.5
        return {feature: weight / length for feature, weight in weighted.items()}


def _features(words: Sequence[str], pooled: Sequence[str], particles: Iterable[str]) -> dict[str, float]:
    """A verb's particle counts as a mark, since "Off the stove!" is parsed with a preposition."""
    features = {f"{particle}.": MARK_WEIGHT for particle in particles}
    for word, (mark, lemma) in zip(words, map(split_mark, pooled), strict=True):
        features.update({f"={word}": WORD_WEIGHT, lemma: LEMMA_WEIGHT, mark: MARK_WEIGHT})
    features.pop("", None)
    return features if words else {**features, "": LEMMA_WEIGHT}
