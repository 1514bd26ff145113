"""Parquet, with the same column types whatever was found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq
from spacy.tokens import Doc

from ...cli.annotating.texts import Spool, Text, batches
from ...rows import SURPRISALS
from .cells import as_text
from .layout import Layout

GROUP_BYTES = 8_000_000
WHOLE_NUMBERS = {
    *("doc", "verb_start", "subject_start", "object_start", "cluster", "coarse_cluster", "start", "end", "sentence"),
    *("words", "sentences", "predicates", "negated", "passive", "by_self", "idioms", "figurative", "fragments"),
}
FRACTIONS = {"p_literal", "delta", "mean_unigram_surprisal", "mean_context_surprisal", *SURPRISALS}
# The type that holds all of a column's kinds of value exactly. Any other mixture is written as text.
HOLDERS = [({"bool"}, pa.bool_()), ({"int", "long"}, pa.int64()), ({"int", "float"}, pa.float64())]


@dataclass(frozen=True)
class Parquet:
    layout: Layout
    schema: pa.Schema

    @classmethod
    def of(cls, layout: Layout, spool: Spool, source: Path) -> "Parquet":
        if source.suffix.lower() == ".parquet" and source.is_file():
            types = {field.name: field.type for field in pq.read_schema(source)}
        else:
            types = _inferred(spool)
        theirs = [types.get(name, pa.string()) for name in layout.theirs]
        ours = [_our_type(name, layout.per) for name in layout.ours]
        return cls(layout, pa.schema(zip(layout.header, theirs + ours, strict=True)))

    def encode(self, texts: Sequence[Text], docs: Sequence[Doc]) -> bytes:
        rows = list(self.layout.rows(texts, docs))
        arrays = [_array([row[i] for row in rows], kind) for i, kind in enumerate(self.schema.types)]
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self.schema) as stream:
            stream.write(pa.record_batch(arrays, schema=self.schema))
        return sink.getvalue().to_pybytes()

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        with pq.ParquetWriter(file, self.schema) as writer:
            for group in batches(parts, GROUP_BYTES, len):
                writer.write_table(pa.concat_tables(pa.ipc.open_stream(part).read_all() for part in group))


def _array(values: list[Any], kind: pa.DataType) -> pa.Array:
    return pa.array([v if v is None else as_text(v) for v in values] if kind == pa.string() else values, kind)


def _our_type(name: str, per: str) -> pa.DataType:
    if per == "predicate" and name in ("negated", "passive"):
        return pa.bool_()
    return pa.int64() if name in WHOLE_NUMBERS else pa.float64() if name in FRACTIONS else pa.string()


def _inferred(spool: Spool) -> dict[str, pa.DataType]:
    kinds = defaultdict(set)
    for text in spool.texts():
        for name, value in text.values.items():
            if value is not None:
                bits = value.bit_length() if isinstance(value, int) else 0
                kinds[name].add("huge" if bits > 63 else "long" if bits > 53 else type(value).__name__)
    return {name: next((to for held, to in HOLDERS if found <= held), pa.string()) for name, found in kinds.items()}
