"""Parquet, with the same column types whatever was found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..batches import batches
from .cells import as_text
from .writer import Rows

GROUP_BYTES = 8_000_000
ARROW_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


@dataclass(frozen=True)
class Parquet:
    header: tuple[str, ...]
    types: tuple[pa.DataType, ...]

    @classmethod
    def of(cls, columns: Mapping[str, Any]) -> "Parquet":
        return cls(tuple(columns), tuple(ARROW_TYPES.get(kind, kind) for kind in columns.values()))

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(zip(map(as_text, self.header), self.types, strict=True))

    def encode(self, rows: Rows) -> bytes:
        rows, sink = list(rows), pa.BufferOutputStream()
        columns = zip(self.header, self.types, strict=True)
        arrays = [_array([row.get(name) for row in rows], kind) for name, kind in columns]
        with pa.ipc.new_stream(sink, self.schema) as stream:
            stream.write(pa.record_batch(arrays, schema=self.schema))
        return sink.getvalue().to_pybytes()

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        with pq.ParquetWriter(file, self.schema) as writer:
            for group in batches(parts, GROUP_BYTES, len):
                writer.write_table(pa.concat_tables(pa.ipc.open_stream(part).read_all() for part in group))


def _array(values: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        values = [None if value is None or value != value else as_text(value) for value in values]
    return pa.array(values, kind)
