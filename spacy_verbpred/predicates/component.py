"""The `verb_predicate` component."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..errors import InputError
from ..files.batches import batches
from ..language.tree import Tree
from ..storage import records
from ..storage.pipe import BatchPipe, require_parse
from . import predicate, scoring
from .describe import Describer, Prediction
from .extract import extract
from .figurative import link_idioms
from .senses import SenseFinder
from .table import PredicateTable
from .types import ArgumentTypes

if TYPE_CHECKING:
    from ..encoder import Encoder

METHODS = ("encoder", "parse")
WORDS_HELD = 8_000  # a reading holds vectors for every word


class VerbPredicate(BatchPipe[Doc | Tree, Prediction]):
    register = staticmethod(predicate.register)

    def __init__(
        self,
        vocab: Vocab,
        name: str = "verb_predicate",
        *,
        table: str | Path | None = None,
        types: Mapping[str, str],
        method: str | None = None,
        encoder: str | Path | None = None,
        threads: int = 1,
    ) -> None:
        if method is not None and method not in METHODS:
            raise InputError(f"{name} has no method {method!r}. Choose {' or '.join(map(repr, METHODS))}.")
        if threads < 1:
            raise InputError(f"threads={threads!r}: give a whole number, 1 or more.")
        self.vocab, self.name, self.threads = vocab, name, threads
        self._table_path, self._encoder_path, self._named_method, self._own_types = table, encoder, method, dict(types)
        # A saved pipeline brings its own copy, so a path that is gone is an error only if the component runs without.
        if not table or Path(table).expanduser().exists():
            self.types  # noqa: B018

    @cached_property
    def table(self) -> PredicateTable:
        return PredicateTable.load(self._table_path)

    @cached_property
    def method(self) -> str:
        return self._named_method or ("encoder" if self.table.encoder else "parse")

    @cached_property
    def encoder(self) -> "Encoder | None":
        if self.method == "parse":
            return None
        from ..encoder import Encoder

        return Encoder.load(self._encoder_path, threads=self.threads)

    @cached_property
    def types(self) -> ArgumentTypes:
        return ArgumentTypes(self.table.table, self.table.table["own_types"] | self._own_types)

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self.types, SenseFinder(self.table, self.vocab, self.encoder))

    def add_types(self, entries: Mapping[str, str]) -> None:
        """Give nouns, names or phrases these argument types, whatever the table or the context says."""
        self.types.add(entries)
        self._own_types |= entries

    def candidates(self, doc: Doc) -> Doc | Tree:
        """The Doc for the encoder to read, or else its parse."""
        if self.encoder:
            return doc
        tree = Tree.of(doc)
        if not (all(tree.dep) and all(tree.tag) and all(tree.pos) and all(tree.lemmas)):
            require_parse(doc, self.name)
        return tree

    def predict(self, batch: Sequence[Any]) -> list[Prediction]:
        if self.encoder is None:
            return self._by_rules(batch)
        return [found for docs in batches(batch, WORDS_HELD, len) for found in self._by_encoder(self.encoder, docs)]

    def set_annotations(self, doc: Doc, prediction: Prediction) -> None:
        records.write(doc, predicate.RECORDS, prediction.predicates)
        records.write(doc, predicate.REFERENTS, prediction.referents)
        link_idioms(doc)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return scoring.score(examples, self._gold)

    def to_files(self) -> dict[str, bytes]:
        files = {"table.zip": self.table.table.data, "types.json": srsly.json_dumps(self._own_types).encode()}
        files["method.txt"] = self.method.encode()
        return files | ({"encoder.zip": self.encoder.table.data} if self.encoder else {})

    def from_files(self, files: dict[str, bytes]) -> None:
        self._own_types = srsly.json_loads(files["types.json"])
        self.table = PredicateTable.from_bytes(files["table.zip"])
        saved_method = files.get("method.txt", b"parse").decode()  # format 1 had no other
        self.method = self._named_method or saved_method
        if self.method == saved_method == "encoder":
            from ..encoder import Encoder

            self.encoder = Encoder.from_bytes(files["encoder.zip"], threads=self.threads)

    def _by_rules(self, trees: Sequence[Tree]) -> list[Prediction]:
        verbs = [extract(tree, self.table.known, self.types) for tree in trees]
        return list(map(self._describer.of_parse, trees, verbs))

    def _by_encoder(self, encoder: "Encoder", docs: Sequence[Doc]) -> list[Prediction]:
        readings = encoder.read_all(docs)
        verbs = [extract(reading.tree, self.table.known, self.types, reading) for reading in readings]
        return list(map(self._describer.of_reading, docs, readings, verbs))

    def _gold(self, reference: Doc) -> Doc | None:
        """The reference with its stored predicates, or with those that the rules find on its tree."""
        if records.written(reference, predicate.RECORDS):
            return reference
        is_universal = any(token.dep_ in ("obj", "obl") for token in reference)
        if is_universal or not all(map(reference.has_annotation, ("DEP", "POS", "TAG", "LEMMA"))):
            return None
        copy = reference.copy()
        self.set_annotations(copy, *self._by_rules([Tree.of(copy)]))
        return copy
