"""The `verb_predicate` component."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..language.tree import Tree
from ..storage import records
from ..storage.pipe import BatchPipe, collector_paused, require_parse
from . import predicate
from . import table as tables
from .clause import Kernel
from .extract import typed_verbs
from .kernels import kernels
from .nearest import NearestVerb
from .signatures import slot
from .types import ArgumentTypes


class VerbPredicate(BatchPipe):
    def __init__(
        self, vocab: Vocab, name: str = "verb_predicate", *, table: str | Path | None = None, types: Mapping[str, str]
    ) -> None:
        self.vocab, self.name = vocab, name
        self._path, self._own_types = table, dict(types)
        predicate.register(force=True)
        # A saved pipeline brings its own copy, so a path that is gone is an error only if the component runs without.
        if not table or Path(table).expanduser().exists():
            self.types  # noqa: B018

    @cached_property
    def table(self) -> tables.PredicateTable:
        return tables.load(self._path)

    @cached_property
    def types(self) -> ArgumentTypes:
        return ArgumentTypes(self.table.table, self.table.table["own_types"] | self._own_types)

    @cached_property
    def _nearest(self) -> NearestVerb:
        return NearestVerb(self.vocab, self.table.table["attested"])

    def add_types(self, entries: Mapping[str, str]) -> None:
        """Give nouns, names or phrases these argument types, whatever the table says."""
        self.types.add(entries)
        self._own_types |= entries

    @collector_paused()
    def _annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            require_parse(doc, self.name)
        trees = list(map(Tree.of, docs))
        by_doc = [kernels(tree, self.table.known) for tree in trees]
        for doc, tree, found in zip(docs, trees, by_doc, strict=True):
            anchored = {tree.offset[kernel.verb]: self._records(tree, kernel) for kernel in found}
            records.write(doc, predicate.RECORDS, anchored)

    def _records(self, tree: Tree, kernel: Kernel) -> list[dict[str, Any]]:
        table, offset, anchor = self.table, tree.offset, tree.offset[kernel.verb]
        found = []
        for subject, subject_type, preposition, target, object_type, negated in typed_verbs(tree, kernel, self.types):
            subject_slot, object_slot = slot(subject is not None, subject_type), slot(target is not None, object_type)
            matched = table.sense(kernel.lemma, preposition, subject_slot, object_slot)
            sense, match = matched or self._borrow(tree, kernel, preposition, subject_slot, object_slot)
            name, cluster, label, coarse, coarse_label = table.classes(sense)
            found.append({
                "subject": None if subject is None else offset[subject] - anchor,
                "object": None if target is None else offset[target] - anchor,
                "lemma": kernel.lemma,
                "preposition": preposition,
                "negated": negated,
                "passive": kernel.passive,
                "modality": kernel.modality,
                "subject_type": subject_type,
                "object_type": object_type,
                "sense": name,
                "cluster": cluster,
                "label": label,
                "coarse_cluster": coarse,
                "coarse_label": coarse_label,
                "match": match,
                "table": table.fingerprint,
            })  # fmt: skip
        return found

    def _borrow(self, tree: Tree, kernel: Kernel, preposition: str | None, *slots: str) -> tuple[int | None, str]:
        nearest = self._nearest(kernel.lemma, tree.word(kernel.verb)) if self.vocab.vectors.n_keys else None
        matched = self.table.sense(nearest, preposition, *slots) if nearest else None
        return (matched[0], "nearest") if matched else (None, "none")

    def to_files(self) -> dict[str, bytes]:
        return {"table.zip": self.table.table.data, "types.json": srsly.json_dumps(self._own_types).encode()}

    def from_files(self, files: dict[str, bytes]) -> None:
        self._own_types = srsly.json_loads(files["types.json"])
        self.use(tables.from_bytes(files["table.zip"]))

    def use(self, table: tables.PredicateTable) -> None:
        self.table = table
        for derived in ("types", "_nearest"):
            self.__dict__.pop(derived, None)
