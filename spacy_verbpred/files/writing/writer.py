"""What every writer does, and the two that need no columns."""

import gzip
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import IO, Any, Protocol, cast

from .cells import as_json

Rows = Iterable[Mapping[str, Any]]


class Writer(Protocol):
    def encode(self, rows: Rows) -> bytes:
        """A part of the file. It may be made in another process."""

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        """Join the parts."""


@dataclass(frozen=True)
class Jsonl:
    def encode(self, rows: Rows) -> bytes:
        # In ASCII, since many readers take U+2028 for a line break, or the file for Windows-1252.
        return "".join(f"{_line(row)}\n" for row in rows).encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        for part in parts:
            file.write(part)


def _line(row: Mapping[str, Any]) -> str:
    try:
        return json.dumps(row, allow_nan=False, default=as_json)
    except ValueError:  # JSON has no NaN; looking for one in every row would be slow
        return json.dumps(as_json(row))


@dataclass(frozen=True)
class Gzipped:
    inner: Writer

    def encode(self, rows: Rows) -> bytes:
        return self.inner.encode(rows)

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            self.inner.write(parts, cast(IO[bytes], packed))
