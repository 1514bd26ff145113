"""The writer that a file's name asks for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from ...errors import InputError
from ..reading.paths import extension_of
from .cells import column_types
from .spreadsheets import Delimited, Workbook
from .writer import Gzipped, Jsonl, Writer

TABLES = ("csv", "tsv", "xlsx", "parquet")
TEXTUAL = ("jsonl", "ndjson", "csv", "tsv")


def table_kind(path: Path, also: Collection[str] = ()) -> str:
    """The extension without its .gz, if we can write it. Standard output ("-") gets CSV."""
    kind = "csv" if str(path) == "-" else extension_of(path)
    if kind not in (TEXTUAL if _is_gzipped(path) else (*TEXTUAL, *TABLES, *also)):
        raise InputError(
            f"Can't tell a format from the name {path}. End it in .jsonl, .csv or .tsv (each also with .gz), "
            f"{''.join(f'.{extension}, ' for extension in also)}.xlsx or .parquet."
        )
    if kind == "parquet" and not find_spec("pyarrow"):
        raise InputError(f"Writing {path} needs pyarrow. Install it with: pip install pyarrow")
    return kind


def writer_for(path: Path, columns: Mapping[str, Any], title: str = "table") -> Writer:
    """`columns` gives each its Python or Arrow type, which only Parquet needs. `title` names a workbook's sheet."""
    kind, header = table_kind(path), tuple(columns)
    if kind == "parquet":
        from .parquet import Parquet

        return Parquet.of(columns)
    if kind == "xlsx":
        return Workbook(header, title)
    writer = Delimited(header, "\t" if kind == "tsv" else ",") if kind in TABLES else Jsonl()
    return Gzipped(writer) if _is_gzipped(path) else writer


def write_table(file: IO[bytes], path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write a table that fits in memory to `file`, in the format that the name `path` asks for."""
    named = [dict(zip(header, row, strict=True)) for row in rows]
    writer = writer_for(path, dict.fromkeys(header, str) | column_types(named))
    writer.write([writer.encode(named)], file)


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
