"""The table of verb senses: finding one from its context or its typed verb, and its cluster and vector."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..errors import TableError
from ..storage.model import TableModel
from ..storage.table import Table
from .signature_index import SignatureIndex
from .signatures import ANY, broad_types
from .verbs import KnownVerbs

KIND = "predicates"


class SenseVectors(TableModel):
    """Senses with their vectors. The shipped ones are the first release's, which its stored Docs still name."""

    KIND = "first_vectors"

    @cached_property
    def vectors(self) -> np.ndarray:
        """A row of unit length for each sense."""
        vectors = self.table["vectors"].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1)
        vectors.flags.writeable = False
        return vectors

    @cached_property
    def sense_numbers(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.table["senses"])}


class PredicateTable(SenseVectors):
    KIND = KIND

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        # The fingerprint of the encoder that read its corpus. Without one, senses are found by types alone.
        self.encoder: str | None = table["encoder"] if "encoder" in table else None  # noqa: SIM401
        self.known = KnownVerbs(table)
        self.broad = broad_types(table["types"])
        self.senses: list[str] = table["senses"]
        self.clusters: list[int] = table["clusters"].tolist()  # of each sense
        self.labels: list[str] = table["labels"]  # of each cluster
        self.coarse: list[int] = table["coarse"].tolist()  # of each cluster
        self.coarse_labels: list[str] = table["coarse_labels"]

    def sense_in_context(self, meanings: Sequence[tuple[int, float]]) -> tuple[int, int] | None:
        """Of meanings and their probabilities, likeliest first: the likeliest sense, and its likeliest meaning."""
        if not meanings or self.encoder is None:
            return None
        senses = self.meaning_senses
        if meanings[0][1] > 0.5:
            return senses[meanings[0][0]], meanings[0][0]
        totals: defaultdict[int, float] = defaultdict(float)
        for meaning, probability in meanings:
            totals[senses[meaning]] += probability
        best = max(totals, key=totals.__getitem__)
        return best, next(meaning for meaning, _ in meanings if senses[meaning] == best)

    def sense_of_synset(self, synset: str) -> int | None:
        """The sense that best stands for a verb synset of WordNet 3.0, such as reveal.1 for "unwrap.v.02"."""
        if self.encoder is not None:
            return self._synset_senses.get(synset)
        # This table's senses have no synsets, so the shipped one names a verb that stands for it.
        sense = _shipped()._synset_senses.get(synset)
        verb = synset.rsplit(".", 2)[0].replace("_", " ") if sense is None else verb_of(_shipped().senses[sense])
        found = self.sense(verb, None, ANY, ANY)
        return found[0] if found else None

    def sense(self, lemma: str, preposition: str | None, subject: str, target: str) -> tuple[int, str] | None:
        """The number of a typed verb's sense and how it matched, or None for a verb that the table lacks."""
        return self.signatures.sense(lemma, preposition, subject, target)

    def classes(self, sense: int | None) -> tuple[Any, ...]:
        """A sense's name, and its fine and coarse cluster, each with its label."""
        if sense is None:
            return None, None, None, None, None
        cluster = self.clusters[sense]
        coarse = self.coarse[cluster]
        return self.senses[sense], cluster, self.labels[cluster], coarse, self.coarse_labels[coarse]

    @cached_property
    def signatures(self) -> SignatureIndex:
        return SignatureIndex(self.table)

    @cached_property
    def meaning_senses(self) -> list[int]:
        """The sense of each of the encoder's meanings."""
        return self.table["meaning_senses"].tolist()

    @cached_property
    def polarities(self) -> list[int]:
        """For each sense, 1 if it is good or welcome, -1 if it is bad or hostile, and else 0."""
        return self.table["polarities"].tolist() if "polarities" in self.table else [0] * len(self.senses)

    @cached_property
    def _synset_senses(self) -> dict[str, int]:
        if self.encoder is None:
            return {}
        return dict(zip(self.table["synsets"], self.table["synset_senses"].tolist(), strict=True))


from_bytes = PredicateTable.from_bytes  # stored vectorizers name it
_shipped = cache(PredicateTable.load)


def verb_of(sense: str) -> str:
    """Such as "give up" for "give up.2"."""
    return sense.rpartition(".")[0]


@cache
def by_fingerprint(fingerprint: str) -> SenseVectors:
    """The vectors of the table that a Doc names."""
    if table := PredicateTable.loaded(fingerprint):
        return table
    if _shipped().fingerprint == fingerprint:
        return _shipped()
    if (first := SenseVectors.load()).table["table"] == fingerprint:
        return first
    raise TableError(
        f"This Doc was annotated with the table {fingerprint}, which isn't loaded. "
        "Load that table or its saved pipeline first, or annotate the Doc again."
    )
