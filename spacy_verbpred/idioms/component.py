"""The `idiom_cohesion` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import srsly
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..errors import InputError
from ..predicates.figurative import link_idioms
from ..storage import records
from ..storage.pipe import BatchPipe, require_parse
from ..storage.table import Table
from . import doubts, idiom, relatedness, scoring
from .cohesion import CONTEXTS, WINDOW, Cohesion, Variant, cohesion
from .idiom import Idiom, IdiomRecord
from .lexicon import Entry, Given, entries
from .matcher import Matcher
from .model import IdiomModel
from .network import probabilities
from .patterns import MAX_WORDS
from .spans import resolve
from .transformer import Transformer
from .use import Use
from .words import Words

if TYPE_CHECKING:
    from ..encoder import Encoder

METHODS = ("learned", "graph", "transformer")
BATCH = 256
# Turns Δc, which is seldom beyond ±0.05, into a score between 0 and 1.
DELTA_SCALE = 50
Labelled = list[tuple[Span, IdiomRecord]]


class IdiomCohesion(BatchPipe[list[Use], Labelled]):
    """Finds idioms and labels each use. Tables are read on first use: a saved pipeline brings its own copies."""

    register = staticmethod(idiom.register)

    def __init__(
        self,
        vocab: Vocab,
        name: str = "idiom_cohesion",
        *,
        method: str = "learned",
        table: str | Path | None = None,
        idioms: Iterable[Given] = (),
        relatedness: str = "ngd",
        variant: Variant = Variant(),  # noqa: B008
        encoder: str | None = None,
        threads: int = 1,
        spans_key: str = "idioms",
    ) -> None:
        for setting, value, choices in (("method", method, METHODS), ("context", variant.context, CONTEXTS)):
            if value not in choices:
                raise InputError(f"{name} has no {setting} {value!r}. Choose from {', '.join(map(repr, choices))}.")
        if variant.prune < 0:
            raise InputError(f"prune is how many words to leave out of the graph, so it can't be {variant.prune}.")
        self.vocab, self.name = vocab, name
        self.method, self.variant, self.threads, self.spans_key = method, variant, threads, spans_key
        self._table_path, self._relatedness_name = table, relatedness
        is_table = str(encoder).endswith(".zip")
        self._encoder_path = encoder if is_table else None
        self._transformer_name = None if is_table else encoder
        self._added: list[Entry] = []
        self.add_idioms(idioms)

    @property
    def idioms(self) -> list[str]:
        """The lexicon, in dictionary form."""
        return [entry.idiom for entry in self._matcher.entries]

    def add_idioms(self, idioms: Given | Iterable[Given], **fields: Any) -> None:
        """Also find these, or correct what is known of them.

        Each is a dictionary form, such as "throw someone under the bus", or a dict with that as its `idiom` and any of
        `variants`, `meaning`, `register`, `polarity` and `synset`. A Path names a file with such columns.
        """
        new = list(entries(idioms))
        if fields:
            new = [entry.corrected(*entries({"idiom": entry.idiom, **fields})) for entry in new]
        # Until the table is read, an empty matcher checks them.
        vars(self).get("_matcher", Matcher()).add(new)
        self._added = [*self._added, *new]

    def classify(self, span: Span, idiom: str | None = None) -> Idiom:
        """Label any span, in the lexicon or not. `idiom` names its dictionary form. The Doc is left as it is."""
        require_parse(span.doc, self.name)
        around = span.doc[max(0, span.start - 2 * WINDOW) : span.end + 2 * WINDOW]
        words = Words(span.doc if len(around) == len(span.doc) else around.as_doc(copy_user_data=True))
        start, end = words.positions(words.doc[span.start - around.start : span.end - around.start])
        if not 0 < end - start <= MAX_WORDS:
            raise InputError(f"A span to classify needs 1 to {MAX_WORDS} words, but this one has {end - start}.")
        (record,) = self._records([Use(words, resolve(self._matcher, words, start, end, idiom))])
        return Idiom.from_record(span, record)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return scoring.score(examples, self.spans_key)

    def may_hold(self, doc: Doc) -> bool:
        """False for a Doc in which nothing would be found. It needs only tokens, so such a Doc can go unparsed."""
        return self._matcher.may_match(Words(doc).forms)

    def candidates(self, doc: Doc) -> list[Use]:
        require_parse(doc, self.name)
        words = Words(doc)
        return [Use(words, match) for match in self._matcher(words) if not doubts.is_name(words, match)]

    def predict(self, batch: Sequence[list[Use]]) -> Iterable[Labelled]:
        results = chain.from_iterable(map(self._records, minibatch(chain.from_iterable(batch), BATCH)))
        for uses in batch:
            pairs = zip(uses, islice(results, len(uses)), strict=True)
            yield [(use.span, record) for use, record in pairs if doubts.is_the_idiom(*use, record.p_literal)]

    def set_annotations(self, doc: Doc, prediction: Labelled) -> None:
        records.write(doc, idiom.RECORDS, {span.start_char: record._asdict() for span, record in prediction})
        doc.spans[self.spans_key] = [
            Span(doc, span.start, span.end, record.label, kb_id=record.idiom) for span, record in prediction
        ]
        link_idioms(doc)

    def _records(self, uses: Sequence[Use]) -> list[IdiomRecord]:
        graphs = [cohesion(words, match.positions, self._relatedness, self.variant) for words, match in uses]
        return list(map(self._record, uses, graphs, self._p_literal(uses, graphs)))

    def _p_literal(self, uses: Sequence[Use], graphs: Sequence[Cohesion]) -> list[float]:
        """A use that gives the method nothing to go on gets its idiom's prior."""
        model = self._model
        if self.method == "graph":
            scores = probabilities(DELTA_SCALE * np.array([graph.delta or 0.0 for graph in graphs]))
            blank = [graph.delta is None for graph in graphs]
        else:
            is_learned = self.method == "learned"
            scores = model.learned(uses, self._encoder) if is_learned else model.transformed(uses, self._transformer)
            blank = [use.stands_alone() for use in uses]
        return np.where(blank, [model.prior(use.match.pattern.idiom) for use in uses], scores).tolist()

    def _record(self, use: Use, graph: Cohesion, p_literal: float) -> IdiomRecord:
        entry, doc, span = self._matcher.entry(use.match.pattern), use.words.doc, use.span
        # A format 1 table knows no meanings, and leaves the predicates as they were.
        is_linked = self._model.table.format > 1 or entry.synset
        return IdiomRecord(
            length=span.end_char - span.start_char,
            idiom=entry.idiom,
            label="literal" if p_literal > 0.5 else "figurative",
            p_literal=p_literal,
            delta=graph.delta or 0.0,
            ties=graph.ties(),
            graph=graph.stored(),
            meaning=entry.meaning,
            register=entry.register,
            polarity=entry.polarity,
            synset=entry.synset,
            words=[doc[token].idx - span.start_char for token in use.tokens] if is_linked else [],
            verb=doc[use.verb].idx - span.start_char if entry.synset else None,
        )

    @cached_property
    def _model(self) -> IdiomModel:
        return IdiomModel.load(self._table_path)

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
        matcher = self._model.matcher()
        matcher.add(self._added)
        return matcher

    @property
    def _needs_encoder(self) -> bool:
        return self.method == "learned" and self._model.needs_encoder

    @cached_property
    def _encoder(self) -> "Encoder | None":
        if not self._needs_encoder:
            return None
        from ..encoder import Encoder

        return Encoder.load(self._encoder_path, threads=self.threads)

    @cached_property
    def _transformer(self) -> Transformer:
        return self._model.transformer(self._transformer_name)

    def to_files(self) -> dict[str, bytes]:
        added = srsly.json_dumps([entry._asdict() for entry in self._added]).encode()
        files = {"idioms.zip": self._model.table.data, "added.json": added}
        if self._counts is not None:
            files["relatedness.zip"] = self._counts.data
        if self._encoder is not None:
            files["encoder.zip"] = self._encoder.table.data
        return files

    def from_files(self, files: dict[str, bytes]) -> None:
        self._model = IdiomModel.from_bytes(files["idioms.zip"])
        if "relatedness.zip" in files:
            self._counts = Table(files["relatedness.zip"], kind=relatedness.KIND)
        if self._needs_encoder and "encoder.zip" in files:
            from ..encoder import Encoder

            self._encoder = Encoder.from_bytes(files["encoder.zip"], threads=self.threads)
        saved = list(entries(srsly.json_loads(files["added.json"])))
        known = set(saved)
        self._added = [*saved, *(entry for entry in self._added if entry not in known)]
