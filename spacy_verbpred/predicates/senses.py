"""Finding the sense of a verb's use: in its context, or by its typed verb."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from spacy.vocab import Vocab

from ..language.tree import Tree
from .clause import Kernel
from .extract import TypedVerb
from .nearest import NearestSense, NearestVerb
from .table import PredicateTable

if TYPE_CHECKING:
    from ..encoder import Encoder
    from ..encoder.reading import Reading


class Match(NamedTuple):
    sense: int | None
    how: str
    synset: str | None = None


class SenseFinder:
    def __init__(self, table: PredicateTable, vocab: Vocab, encoder: "Encoder | None") -> None:
        self.table, self.vocab, self.encoder = table, vocab, encoder

    def in_context(self, reading: "Reading", verb: int) -> Match | None:
        """None for a verb that WordNet lacks. A table that doesn't group the encoder's meanings leaves `sense` open."""
        meanings = reading.meanings(verb)
        if not meanings or self.encoder is None:
            return None
        sense, meaning = self.table.sense_in_context(meanings) or (None, meanings[0][0])
        return Match(sense, "context", self.encoder.meanings[meaning][1])

    def by_types(
        self, tree: Tree, kernel: Kernel, typed: TypedVerb, reading: "Reading | None"
    ) -> tuple[int | None, str]:
        slots = typed.slots
        if found := self.table.sense(kernel.lemma, typed.preposition, *slots):
            return found
        if reading and self.table.encoder:
            return self._nearest_sense(reading.sense_vector(kernel.verb)), "nearest"
        nearest = self._nearest_verb(kernel.lemma, tree.word(kernel.verb)) if self.vocab.vectors.n_keys else None
        found = self.table.sense(nearest, typed.preposition, *slots) if nearest else None
        return (found[0], "nearest") if found else (None, "none")

    @cached_property
    def _nearest_verb(self) -> NearestVerb:
        return NearestVerb(self.vocab, self.table.table["attested"])

    @cached_property
    def _nearest_sense(self) -> NearestSense:
        assert self.encoder is not None
        return NearestSense(self.table, self.encoder.sense_vectors)
