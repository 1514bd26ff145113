"""The table of typed verbs: look-up with back-off, and each sense's cluster and vector."""

from bisect import bisect_right
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TableError
from ..storage.table import SHIPPED, Table
from .signatures import ANY, broad_types, ladder
from .verbs import KnownVerbs

KIND = "predicates"
EXACT = 1  # a signature's last bit
# Docs name their table by its fingerprint, and find their vectors through this.
_LOADED: dict[str, "PredicateTable"] = {}


class PredicateTable:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.fingerprint = table.fingerprint
        self.known = KnownVerbs(table)
        self.broad = broad_types(table["types"])
        self.slots: list[str] = table["slots"]
        self.senses: list[str] = table["senses"]
        self.clusters: list[int] = table["clusters"].tolist()  # of each sense
        self.labels: list[str] = table["labels"]  # of each cluster
        self.coarse: list[int] = table["coarse"].tolist()  # of each cluster
        self.coarse_labels: list[str] = table["coarse_labels"]
        # A head is "verb|preposition", or the verb alone for its commonest sense. It owns a sorted run of these rows.
        self.heads: dict[str, int] = {head: i for i, head in enumerate(table["heads"])}
        self.starts: list[int] = table["starts"].tolist()
        self.row_signatures, self.row_senses = table["row_signatures"], table["row_senses"]
        # Memoryviews give plain numbers much faster than arrays do.
        self._signatures, self._senses = self.row_signatures.data, self.row_senses.data
        self._ladder = cache(self._encoded_ladder)
        self._rung = cache(partial(encode, self.slots, exact=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_bytes, (self.table.data,)

    def sense(self, lemma: str, preposition: str | None, subject: str, target: str) -> tuple[int, str] | None:
        """The number of a typed verb's sense and how it matched, or None for a verb that the table lacks."""
        heads, signatures = self.heads, self._signatures
        head = heads.get(f"{lemma}|{preposition or ''}")
        if head is not None:
            start, end = self.starts[head], self.starts[head + 1]
            for step, (signature, match) in enumerate(self._ladder(subject, target)):
                # A signature has one row at most, with its last bit set or not.
                row = bisect_right(signatures, signature + EXACT, start, end) - 1
                if row >= start and signatures[row] >= signature:
                    return self._senses[row], "exact" if step == 0 and signatures[row] & EXACT else match
        head = heads.get(lemma, heads.get(lemma.partition(" ")[0]))
        return None if head is None else (self._senses[self.starts[head]], "verb")

    def classes(self, sense: int | None) -> tuple[Any, ...]:
        """A sense's name, and its fine and coarse cluster, each with its label."""
        if sense is None:
            return None, None, None, None, None
        cluster = self.clusters[sense]
        coarse = self.coarse[cluster]
        return self.senses[sense], cluster, self.labels[cluster], coarse, self.coarse_labels[coarse]

    def _encoded_ladder(self, subject: str, target: str) -> list[tuple[int, str]]:
        rungs = dict.fromkeys(ladder(subject, target, self.broad))
        return [(self._rung(*rung), "verb" if rung == (ANY, ANY) else "broader") for rung in rungs]

    @cached_property
    def vectors(self) -> np.ndarray:
        """A row of unit length for each sense."""
        vectors = self.table["vectors"].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1)
        vectors.flags.writeable = False
        return vectors

    @cached_property
    def sense_numbers(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.senses)}


def encode(slots: list[str], subject: str, target: str, *, exact: bool) -> int:
    """A signature as a number. `exact` marks a typed verb of the corpus, and not just a back-off to some."""
    return (slots.index(subject) * len(slots) + slots.index(target)) * 2 + EXACT * exact


def decode(slots: list[str], signature: int) -> tuple[str, str]:
    subject, target = divmod(signature // 2, len(slots))
    return slots[subject], slots[target]


def load(path: str | Path | None = None) -> PredicateTable:
    """The table at `path`, or the shipped one."""
    return _share(Table.read(path or SHIPPED / "predicates.zip", kind=KIND))


def from_bytes(data: bytes) -> PredicateTable:
    return _share(Table(data, kind=KIND))


def by_fingerprint(fingerprint: str) -> PredicateTable:
    if fingerprint not in _LOADED and load().fingerprint != fingerprint:
        raise TableError(
            f"This Doc was annotated with the table {fingerprint}, which isn't loaded. "
            "Load that table or its saved pipeline first, or annotate the Doc again."
        )
    return _LOADED[fingerprint]


def _share(table: Table) -> PredicateTable:
    if table.fingerprint not in _LOADED:
        _LOADED[table.fingerprint] = PredicateTable(table)
    return _LOADED[table.fingerprint]
