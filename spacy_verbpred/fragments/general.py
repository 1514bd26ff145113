"""The general model: a corpus's counts of words, and of pairs of words in order with any gap between them."""

from bisect import bisect_left
from collections.abc import Sequence
from math import log2
from typing import Any

import numpy as np

from ..storage.table import Table
from .model import EXACT, SHORTENED, UNIGRAM, UNSEEN, Completion, Model

KIND = "general"
_Context = tuple[int, str]  # the last known word, and the match of a word that is found after it
_NO_WORD = -1, UNIGRAM


class GeneralModel(Model):
    """Too many messages to ship, so a word's context is the last known word before it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.words: list[str] = table["words"].split(" ")
        self.ids = {word: index for index, word in enumerate(self.words)}
        totals, holders = table["totals"], table["holders"]
        self.unseen = totals["unseen_bits"]
        self.unseen_in_context = max(0.0, self.unseen - log2(totals["words"] / totals["messages"]))
        # Memoryviews give plain numbers much faster than arrays do, and take no more room.
        self.unigrams = table["unigram_bits"].astype(float).data
        self.alone = np.log2(totals["messages"] / holders).data
        self.holders = holders.data
        self.back_off = table["back_off_bits"].astype(float).data
        self.starts = np.concatenate([[0], np.cumsum(table["pairs_per_word"], dtype=np.int64)]).data
        self.seconds = np.cumsum(table["second_steps"], dtype=np.uint16).data
        self.pair_counts = table["pair_counts"].data
        self.verbs, self.verb_counts = table["verbs"], table["verb_counts"]

    def __reduce__(self) -> tuple[Any, ...]:
        return GeneralModel, (self.table,)

    def unigram(self, word: str) -> float:
        index = self.ids.get(word)
        return self.unseen if index is None else self.unigrams[index]

    def step(self, context: _Context | None, word: str) -> tuple[float, str, _Context]:
        index = self.ids.get(word)
        if index is None:
            return self.unseen_in_context, UNSEEN, (context[0], SHORTENED) if context else _NO_WORD
        if context is None:
            return self.alone[index], EXACT, (index, EXACT)
        last, match = context
        if last < 0:
            return self.alone[index], UNIGRAM, (index, SHORTENED)
        end = self.starts[last + 1]
        place = bisect_left(self.seconds, index, self.starts[last], end)
        if place < end and self.seconds[place] == index:
            return log2(self.holders[last] / self.pair_counts[place]), match, (index, SHORTENED)
        return self.alone[index] + self.back_off[last], UNIGRAM, (index, SHORTENED)

    def add_verb(self, words: Sequence[str], noun: str) -> list[Completion]:
        """The words after each of the verbs that most often govern `noun`."""
        index = self.ids.get(noun)
        if index is None:
            return []
        *counts, total = self.verb_counts[index].tolist()
        verbs = [self.words[verb] for verb in self.verbs[index].tolist()]
        return [
            Completion((verb, *words), count / total, (verb,), False)
            for verb, count in zip(verbs, counts, strict=True)
            if count
        ]
