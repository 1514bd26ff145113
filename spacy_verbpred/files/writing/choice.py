"""The format that a file's name asks for."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from ...cli.annotating.texts import Spool
from ...errors import InputError
from .format import Format, Gzipped
from .jsonl import Jsonl

TABLES = ("csv", "tsv", "xlsx", "parquet")
TEXTUAL = ("jsonl", "ndjson", "csv", "tsv")


def choose_format(output: Path, per: str | None, source: Path) -> Callable[[Spool], Format]:
    """Refuses a bad name at once. The format itself needs the input's columns. Standard output ("-") gets JSONL, or
    CSV if `per` is given."""
    name = output.name.lower()
    packed = name.endswith(".gz")
    kind = ("csv" if per else "jsonl") if str(output) == "-" else Path(name.removesuffix(".gz")).suffix[1:]
    if kind not in (TEXTUAL if packed else (*TEXTUAL, *TABLES, "spacy")):
        raise InputError(
            f"Can't tell a format from the name {output}. End it in .jsonl, .csv or .tsv (each also with .gz), "
            ".xlsx, .parquet or .spacy."
        )
    if per and kind not in TABLES and (per != "document" or kind == "spacy"):
        raise InputError(f"--per is for tables, and {output} holds whole documents. Write .csv, .xlsx or .parquet.")
    if kind == "parquet" and not find_spec("pyarrow"):
        raise InputError(f"Writing {output} needs pyarrow. Install it with: pip install pyarrow")

    def make(spool: Spool) -> Format:
        form = _table(kind, per or "document", spool, source) if kind in TABLES else _documents(kind, spool)
        return Gzipped(form) if packed else form

    return make


def _documents(kind: str, spool: Spool) -> Format:
    if kind == "spacy":
        from .docbin import Docs

        return Docs()
    return Jsonl.of(spool)


def _table(kind: str, per: str, spool: Spool, source: Path) -> Format:
    from .layout import Layout
    from .spreadsheets import Delimited, Workbook

    layout = Layout(per, tuple(spool.columns or ["text"]))
    if kind == "parquet":
        from .parquet import Parquet

        return Parquet.of(layout, spool, source)
    return Workbook(layout) if kind == "xlsx" else Delimited(layout, "\t" if kind == "tsv" else ",")
