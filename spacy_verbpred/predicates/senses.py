"""Finding the sense of a verb's use: in its context, or by its typed verb."""

from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from spacy.vocab import Vocab

from ..language.tree import Tree
from .clause import Kernel
from .extract import TypedVerb, Verb
from .nearest import NearestSense, NearestVerb
from .table import PredicateTable

if TYPE_CHECKING:
    from ..encoder import Encoder
    from ..encoder.reading import Reading


REMEMBERED = 20_000
Fields = dict[str, Any]  # of a record


class SenseFinder:
    """Gives a record's fields from `sense` to `synset`."""

    def __init__(self, table: PredicateTable, vocab: Vocab, encoder: "Encoder | None") -> None:
        self.table, self.vocab, self.encoder = table, vocab, encoder
        self.fields = lru_cache(maxsize=REMEMBERED)(partial(sense_fields, table))

    def in_context(self, verb: Verb, reading: "Reading") -> list[Fields]:
        """For each typed verb. Types decide for a verb that WordNet lacks, and in a table without the meanings."""
        assert self.encoder is not None
        meanings = reading.meanings(verb.kernel.verb)
        if found := self.table.sense_in_context(meanings):
            sense, meaning = found
            return [self.fields(sense, "context", self.encoder.meanings[meaning][1])] * len(verb.typed)
        synset = self.encoder.meanings[meanings[0][0]][1] if meanings else None
        return [fields | {"synset": synset} for fields in self.by_types(reading.tree, verb, reading)]

    def by_types(self, tree: Tree, verb: Verb, reading: "Reading | None" = None) -> list[Fields]:
        senses, look_up = [], self.table.signatures.sense
        for typed in verb.typed:
            found = look_up(verb.kernel.lemma, typed.preposition, *typed.slots)
            senses.append(self.fields(*found) if found else self._borrowed(tree, verb.kernel, typed, reading))
        return senses

    def _borrowed(self, tree: Tree, kernel: Kernel, typed: TypedVerb, reading: "Reading | None") -> Fields:
        if reading and self.table.encoder:
            return self.fields(self._nearest_sense(reading.sense_vector(kernel.verb)), "nearest")
        nearest = self._nearest_verb(kernel.lemma, tree.word(kernel.verb)) if self.vocab.vectors.n_keys else None
        found = self.table.sense(nearest, typed.preposition, *typed.slots) if nearest else None
        return self.fields(found[0], "nearest") if found else self.fields(None, "none")

    @cached_property
    def _nearest_verb(self) -> NearestVerb:
        return NearestVerb(self.vocab, self.table.table["attested"])

    @cached_property
    def _nearest_sense(self) -> NearestSense:
        assert self.encoder is not None
        return NearestSense(self.table, self.encoder.sense_vectors)


def sense_fields(table: PredicateTable, sense: int | None, match: str, synset: str | None = None) -> Fields:
    name, cluster, label, coarse_cluster, coarse_label = table.classes(sense)
    return {
        "sense": name,
        "cluster": cluster,
        "label": label,
        "coarse_cluster": coarse_cluster,
        "coarse_label": coarse_label,
        "match": match,
        "table": table.fingerprint,
        "synset": synset,
    }
