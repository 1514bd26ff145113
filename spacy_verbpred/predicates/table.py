"""The table of typed verbs: look-up with back-off, and each sense's cluster and vector."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TableError
from ..table import SHIPPED, Table
from .signatures import ANY, broad_types, ladder
from .verbs import KnownVerbs

KIND = "predicates"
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
        # A head is "verb|preposition", or the verb alone for its commonest sense. It owns a run of these rows.
        self.heads: dict[str, int] = {head: i for i, head in enumerate(table["heads"])}
        self.starts: list[int] = table["starts"].tolist()
        self.row_signatures, self.row_senses = table["row_signatures"], table["row_senses"]
        self._rows: dict[str, dict[int, int] | None] = {}
        self._ladder = lru_cache(maxsize=None)(self._encoded_ladder)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_bytes, (self.table.data,)

    def sense(self, lemma: str, preposition: str | None, subject: str, target: str) -> tuple[int, str] | None:
        """The number of a typed verb's sense and how it matched, or None for a verb that the table lacks."""
        rows = self._rows_of(f"{lemma}|{preposition or ''}")
        if rows:
            for signature, match in self._ladder(subject, target):
                if signature in rows:
                    return rows[signature], match
        rows = self._rows_of(lemma) or self._rows_of(lemma.partition(" ")[0])
        return (next(iter(rows.values())), "verb") if rows else None

    def classes(self, sense: int | None) -> tuple[Any, ...]:
        """A sense's name, and its fine and coarse cluster, each with its label."""
        if sense is None:
            return None, None, None, None, None
        cluster = self.clusters[sense]
        coarse = self.coarse[cluster]
        return self.senses[sense], cluster, self.labels[cluster], coarse, self.coarse_labels[coarse]

    def _rows_of(self, head: str) -> dict[int, int] | None:
        """A head's senses by signature. Few heads occur in any one text, so each is unpacked on first use."""
        rows = self._rows.get(head)
        if rows is None and head in self.heads:
            run = slice(*self.starts[self.heads[head] : self.heads[head] + 2])
            rows = dict(zip(self.row_signatures[run].tolist(), self.row_senses[run].tolist(), strict=True))
            self._rows[head] = rows
        return rows

    def _encoded_ladder(self, subject: str, target: str) -> list[tuple[int, str]]:
        rungs = [(encode(self.slots, subject, target, exact=True), "exact")]
        for rung in dict.fromkeys(ladder(subject, target, self.broad)):
            match = "verb" if rung == (ANY, ANY) else "broader"
            rungs += [(encode(self.slots, *rung, exact=exact), match) for exact in (True, False)]
        return rungs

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
    return (slots.index(subject) * len(slots) + slots.index(target)) * 2 + exact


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
