"""What users read: `doc._.idioms` and `span._.idioms`, built from the records on the Doc."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..storage import records

if TYPE_CHECKING:
    import networkx

RECORDS = "idiom_record"
LABELS = ("literal", "figurative")
# Edge weights are rounded to a byte, so that a record can carry its whole graph.
STEPS = 255


class IdiomRecord(NamedTuple):
    """Anchored at the span's first character. `length`, `words` and `verb` are distances from there."""

    length: int
    idiom: str
    label: str
    p_literal: float
    delta: float
    ties: list[str]
    graph: dict[str, Any]
    meaning: str | None = None
    register: str | None = None
    polarity: int | None = None
    synset: str | None = None
    words: Sequence[int] = ()  # the idiom's own, without what fills its slots and gaps
    verb: int | None = None


@dataclass(frozen=True)
class Idiom:
    """One use of an idiom, with the evidence for its label. `meaning` and what follows are those of the idiom."""

    span: Span
    idiom: str
    label: str
    p_literal: float
    delta: float
    ties: list[str] = field(hash=False)
    meaning: str | None
    register: str | None
    polarity: int | None
    synset: str | None
    _graph: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def from_record(cls, span: Span, record: IdiomRecord) -> "Idiom":
        use = record.idiom, record.label, record.p_literal, record.delta, list(record.ties)
        return cls(span, *use, record.meaning, record.register, record.polarity, record.synset, record.graph)

    def graph(self) -> "networkx.Graph":
        """The cohesion graph: a node for each content word, with `word` and `in_idiom`, and relatedness as `weight`."""
        import networkx

        graph = networkx.Graph(idiom=self.idiom, delta=self.delta)
        uses: dict[str, int] = {}
        for index, word in enumerate(self._graph["nodes"].split()):
            uses[word] = uses.get(word, 0) + 1
            name = word if uses[word] == 1 else f"{word} ({uses[word]})"
            graph.add_node(name, word=word, in_idiom=index < self._graph["inside"])
        pairs = zip(combinations(graph, 2), base64.b64decode(self._graph["edges"]), strict=True)
        graph.add_weighted_edges_from((first, second, weight / STEPS) for (first, second), weight in pairs)
        return graph


def idioms(where: Doc | Span) -> list[Idiom]:
    """The idioms that start in a Doc or Span. One that `as_doc` cut in two is left out."""
    doc = where.doc
    found = []
    for start, stored in records.read(where, RECORDS):
        record = records.unpack(IdiomRecord, stored)
        end = start + record.length
        if records.token_at(doc, end - 1) is not None and (span := doc.char_span(start, end, alignment_mode="expand")):
            found.append(Idiom.from_record(span, record))
    return found


def register() -> None:
    records.extend(Token, {RECORDS: None})
    records.extend(Span, {"idioms": idioms})
    records.extend(Doc, {"idioms": idioms})
