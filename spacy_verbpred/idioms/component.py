"""The `idiom_cohesion` component."""

import base64
import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab

from ..errors import InputError
from ..storage import records
from ..storage.pipe import BatchPipe, collector_paused, require_parse
from ..storage.table import SHIPPED, Table
from . import idiom, model, relatedness, scoring
from .cohesion import CONTEXTS, WINDOW, Cohesion, Variant, cohesion
from .encoder import Encoder
from .idiom import Idiom
from .matcher import Matcher
from .model import Found, IdiomModel
from .patterns import MAX_WORDS
from .words import Words

METHODS = ("learned", "graph", "transformer")
BATCH = 256
# Turns Δc, which is seldom beyond ±0.05, into a score between 0 and 1.
DELTA_SCALE = 50


class IdiomCohesion(BatchPipe):
    """Finds idioms and labels each use. Tables are read on first use: a saved pipeline brings its own copies."""

    def __init__(
        self,
        vocab: Vocab,
        name: str = "idiom_cohesion",
        *,
        method: str = "learned",
        table: str | Path | None = None,
        idioms: Iterable[str] = (),
        relatedness: str = "ngd",
        variant: Variant = Variant(),  # noqa: B008
        encoder: str | None = None,
        spans_key: str = "idioms",
    ) -> None:
        for setting, value, choices in (("method", method, METHODS), ("context", variant.context, CONTEXTS)):
            if value not in choices:
                raise InputError(f"{name} has no {setting} {value!r}. Choose from {', '.join(map(repr, choices))}.")
        if variant.prune < 0:
            raise InputError(f"prune is how many words to leave out of the graph, so it can't be {variant.prune}.")
        self.vocab, self.name = vocab, name
        self.method, self.variant, self.spans_key = method, variant, spans_key
        self._table_path, self._relatedness_name, self._encoder_name = table, relatedness, encoder
        self._added: list[str] = []
        self.add_idioms(idioms)
        idiom.register(force=True)

    @property
    def idioms(self) -> list[str]:
        """The lexicon, in dictionary form."""
        return self._matcher.idioms

    def add_idioms(self, idioms: Iterable[str]) -> None:
        """Also find these, given in dictionary form: "throw someone under the bus", "eat your own dog food"."""
        idioms = [idioms] if isinstance(idioms, str) else list(idioms)
        vars(self).get("_matcher", Matcher()).add(idioms)
        self._added = list(dict.fromkeys([*self._added, *idioms]))

    def classify(self, span: Span, idiom: str | None = None) -> Idiom:
        """Label any span, in the lexicon or not. `idiom` names its dictionary form. The Doc is left as it is."""
        require_parse(span.doc, self.name)
        words = Words(span.doc, max(0, span.start - 2 * WINDOW), span.end + 2 * WINDOW)
        start, end = words.positions(span)
        if not 0 < end - start <= MAX_WORDS:
            raise InputError(f"A span to classify needs 1 to {MAX_WORDS} words, but this one has {end - start}.")
        found = Found(words, self._matcher.resolve(words, start, end, idiom))
        return Idiom.from_record(span, self._records([found])[0])

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return scoring.score(examples, self.spans_key)

    def _annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            require_parse(doc, self.name)
        with collector_paused():
            by_doc = [[Found(words, match) for match in self._matcher(words)] for words in map(Words, docs)]
        everything = [found for batch in by_doc for found in batch]
        results = (
            record
            for start in range(0, len(everything), BATCH)
            for record in self._records(everything[start : start + BATCH])
        )
        for doc, batch in zip(docs, by_doc, strict=True):
            anchored, spans = {}, []
            for (words, match), record in zip(batch, results, strict=False):
                span = Span(doc, *match.tokens(words), label=record["label"], kb_id=record["idiom"])
                anchored[span.start_char] = {"length": span.end_char - span.start_char, **record}
                spans.append(span)
            records.write(doc, idiom.RECORDS, anchored)
            doc.spans[self.spans_key] = spans

    def _records(self, batch: Sequence[Found]) -> list[dict[str, Any]]:
        graphs = [cohesion(words, match.positions, self._relatedness, self.variant) for words, match in batch]
        results = []
        for (_, match), graph, p_literal in zip(batch, graphs, self._probabilities(batch, graphs), strict=True):
            if p_literal is None:
                p_literal = self._model.prior(match.pattern.idiom)
            edges = base64.b64encode(graph.edges()).decode()
            results.append(
                {
                    "idiom": match.pattern.idiom,
                    "label": "literal" if p_literal > 0.5 else "figurative",
                    "p_literal": p_literal,
                    "delta": graph.delta or 0.0,
                    "ties": graph.ties(),
                    "graph": {"nodes": " ".join(graph.nodes), "inside": graph.inside, "edges": edges},
                }
            )
        return results

    def _probabilities(self, batch: Sequence[Found], graphs: Sequence[Cohesion]) -> list[float | None]:
        """None for a use that gives the method nothing to go on."""
        if self.method == "graph":
            return [None if g.delta is None else 1 / (1 + math.exp(-DELTA_SCALE * g.delta)) for g in graphs]
        if self.method == "learned":
            scores = self._model.learned(batch)
        else:
            scores = self._model.transformer(batch, self._encoder)
        return [None if found.stands_alone() else p for found, p in zip(batch, scores.tolist(), strict=True)]

    @cached_property
    def _model(self) -> IdiomModel:
        return IdiomModel(Table.read(self._table_path or SHIPPED / "idioms.zip", kind=model.KIND))

    @cached_property
    def _counts(self) -> Table | None:
        is_path = self._relatedness_name not in ("ngd", "vectors")
        return Table.read(self._relatedness_name, kind=relatedness.KIND) if is_path else None

    @cached_property
    def _relatedness(self) -> relatedness.Relatedness:
        if self._counts is not None:
            return relatedness.from_table(self._counts)
        counted = self._model.relatedness
        return relatedness.Vectors(self.vocab, counted) if self._relatedness_name == "vectors" else counted

    @cached_property
    def _matcher(self) -> Matcher:
        return self._model.matcher(self._added)

    @cached_property
    def _encoder(self) -> Encoder:
        return self._model.encoder(self._encoder_name)

    def to_files(self) -> dict[str, bytes]:
        files = {"idioms.zip": self._model.table.data, "added.json": srsly.json_dumps(self._added).encode()}
        return files if self._counts is None else {**files, "relatedness.zip": self._counts.data}

    def from_files(self, files: dict[str, bytes]) -> None:
        self._model = IdiomModel(Table(files["idioms.zip"], kind=model.KIND))
        if "relatedness.zip" in files:
            self._counts = Table(files["relatedness.zip"], kind=relatedness.KIND)
        self._added = list(dict.fromkeys([*srsly.json_loads(files["added.json"]), *self._added]))
        for derived in ("_relatedness", "_matcher", "_encoder"):
            vars(self).pop(derived, None)
