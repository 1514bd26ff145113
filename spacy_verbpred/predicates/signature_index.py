"""Finding a sense by a typed verb, such as beat(person, sportsteam), without reading its context."""

from bisect import bisect_right
from collections import defaultdict

import numpy as np

from ..storage.table import Table
from .signatures import ANY, broad_types, ladder, written

EXACT = 1  # a signature's last bit


class SignatureIndex:
    def __init__(self, table: Table) -> None:
        self._table, self._broad = table, broad_types(table["types"])
        self._slots: list[str] = table["slots"]
        # A head is "verb|preposition", or the verb alone for its commonest sense. It owns a sorted run of rows.
        self._heads: dict[str, int] = {head: i for i, head in enumerate(table["heads"])}
        self._starts: list[int] = table["starts"].tolist()
        # Memoryviews give plain numbers much faster than arrays do.
        self._signatures, self._senses = table["row_signatures"].data, table["row_senses"].data
        # A signature's number is the sum of its subject's and its object's.
        self._subjects = {name: encode(self._slots, name, self._slots[0], exact=False) for name in self._slots}
        self._objects = {name: encode(self._slots, self._slots[0], name, exact=False) for name in self._slots}

    def sense(self, lemma: str, preposition: str | None, subject: str, target: str) -> tuple[int, str] | None:
        """The number of a typed verb's sense and how it matched, or None for a verb that the table lacks."""
        heads, signatures = self._heads, self._signatures
        head = heads.get(f"{lemma}|{preposition or ''}")
        if head is not None:
            start, end = self._starts[head], self._starts[head + 1]
            for rung in ladder(subject, target, self._broad):
                signature = self._subjects[rung[0]] + self._objects[rung[1]]
                # A signature has one row at most, with its last bit set or not.
                row = bisect_right(signatures, signature + EXACT, start, end) - 1
                if row >= start and signatures[row] >= signature:
                    if signatures[row] & EXACT and rung == (subject, target):
                        return self._senses[row], "exact"
                    return self._senses[row], "verb" if rung == (ANY, ANY) else "broader"
        head = heads.get(lemma, heads.get(lemma.partition(" ")[0]))
        return None if head is None else (self._senses[self._starts[head]], "verb")

    def commonest(self, most: int) -> defaultdict[int, list[str]]:
        """The corpus's commonest typed verbs of each sense, written out."""
        exact = np.flatnonzero(np.asarray(self._signatures) & EXACT)
        senses = np.asarray(self._senses)[exact]
        order = np.lexsort([-self._table["row_counts"], senses])
        ranks = np.arange(len(order)) - senses[order].searchsorted(senses[order])
        heads, found = list(self._heads), defaultdict(list)
        for row in exact[order[ranks < most]].tolist():
            verb, preposition = heads[bisect_right(self._starts, row) - 1].split("|")
            found[self._senses[row]].append(written(verb, preposition, *decode(self._slots, self._signatures[row])))
        return found


def encode(slots: list[str], subject: str, target: str, *, exact: bool) -> int:
    """A signature as a number. `exact` marks a typed verb of the corpus, and not just a back-off to some."""
    return (slots.index(subject) * len(slots) + slots.index(target)) * 2 + EXACT * exact


def decode(slots: list[str], signature: int) -> tuple[str, str]:
    subject, target = divmod(signature // 2, len(slots))
    return slots[subject], slots[target]
