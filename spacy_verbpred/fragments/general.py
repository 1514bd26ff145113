"""The general model: a corpus's counts of words, and of pairs of words in order with any gap between them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from math import log2

import numpy as np

from ..storage.model import TableModel
from ..storage.table import Table
from .model import EXACT, SHORTENED, UNIGRAM, UNSEEN, Completion, Model
from .words import MODIFIER, NOUN, Word, as_message

LEAST_SHARE = 0.6  # of a noun's verbs, counting one more that was never seen
MESSAGES_PER_USE = 200_000  # a large corpus has many rare nouns whose few verbs agree by chance
_Context = tuple[int, str]  # the last known word, and the match of a word that is found after it
_NO_WORD = -1, UNIGRAM


class GeneralModel(TableModel, Model):
    """Too many messages to ship, so a word's context is the last known word before it."""

    KIND = "general"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.words: list[str] = table["words"].split(" ")
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        totals, holders = table["totals"], table["holders"]
        self.unseen = totals["unseen_bits"]
        self.unseen_in_context = max(0.0, self.unseen - log2(totals["words"] / totals["messages"]))
        # Memoryviews give plain numbers much faster than arrays do, and take no more room.
        self.unigrams = table["unigram_bits"].astype(float).data
        self.alone = np.log2(totals["messages"] / holders).data
        self.holders = holders.data
        self.back_off = table["back_off_bits"].astype(float).data
        # The words that follow word i are seconds[starts[i] : starts[i + 1]], in order, each with its count.
        self.starts = np.concatenate([[0], np.cumsum(table["pairs_per_word"], dtype=np.int64)]).data
        steps = table["second_steps"]
        self.seconds = np.cumsum(steps, dtype=np.uint16, out=steps).data
        self.pair_counts = table["pair_counts"].data
        self.least_count = totals["messages"] / MESSAGES_PER_USE

    @cached_property
    def verbs(self) -> np.ndarray:
        """For each noun, the verbs that most often govern it."""
        return self.table["verbs"]

    @cached_property
    def verb_counts(self) -> np.ndarray:
        """How often each of them does, and last how often any verb does."""
        return self.table["verb_counts"]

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

    def add_verb(self, words: Sequence[Word], least_share: float = LEAST_SHARE) -> list[Completion]:
        """A phrase after each of the verbs that most often govern its noun, if one of them clearly leads."""
        heads = [word for word in words if word.kind != MODIFIER]
        index = self.ids.get(heads[0].text) if len(heads) == 1 and heads[0].kind == NOUN else None
        if index is None:
            return []
        *counts, total = self.verb_counts[index].tolist()
        if counts[0] < max(least_share * (total + 1), self.least_count):
            return []
        verbs = [self.words[verb] for verb in self.verbs[index].tolist()]
        return [
            Completion((verb, *as_message(words)), count / total, (verb,), False)
            for verb, count in zip(verbs, counts, strict=True)
            if count
        ]
