"""Files, folders and standard input, as rows and as texts."""

import gzip
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any, cast

from ...errors import InputError
from .columns import HEAD, TEXT_COLUMNS, names_in, text_column
from .decoding import decoded_lines
from .delimited import delimited_rows
from .formats import Split, docbin_rows, jsonl_rows, parquet_rows, text_rows
from .row import Row

FORMATS = {
    **dict.fromkeys(["txt", "text", "md"], "text"),
    **dict.fromkeys(["csv", "tsv", "tab"], "delimited"),
    **dict.fromkeys(["jsonl", "ndjson"], "jsonl"),
    **dict.fromkeys(["xlsx", "xlsm"], "excel"),
    "parquet": "parquet",
    "spacy": "docs",
}
_KNOWN = ", ".join(f".{extension}" for extension in FORMATS)


def read_rows(
    path: str | Path,
    *,
    wanted: Collection[str] = TEXT_COLUMNS,
    encoding: str | None = None,
    sheet: str | None = None,
    split: Split | None = None,
    extension: str | None = None,
) -> Iterator[Row]:
    """The rows of a file, of every file in a folder, or of standard input ("-"), leaving out empty ones.

    `wanted` holds column names that help to find the header. Plain text gives a column `text`, with a row for each
    `split`: by default each line, or in a folder each file. `extension` stands in for the file's own.
    """
    split = split or ("file" if Path(path).is_dir() else "line")
    for file in files_in(path):
        source = "standard input" if str(file) == "-" else str(file)
        named = extension or _extension(file)
        if named and named not in FORMATS:
            raise InputError(f"Can't read {source}: save it as one of {_KNOWN}.")
        try:
            with _opened(file) as stream:
                kind = FORMATS[named or _by_first_line(stream, wanted)]
                if kind == "excel":
                    from .excel import excel_rows

                    yield from excel_rows(stream, source, wanted, sheet)
                elif kind == "parquet":
                    yield from parquet_rows(stream, source)
                elif kind == "docs":
                    yield from docbin_rows(stream, source)
                elif kind == "delimited":
                    yield from delimited_rows(decoded_lines(stream, source, encoding), source, wanted)
                elif kind == "jsonl":
                    yield from jsonl_rows(decoded_lines(stream, source, encoding), source)
                else:
                    yield from text_rows(decoded_lines(stream, source, encoding), source, split)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Can't read {source}: {getattr(error, 'strerror', None) or error}.") from error


def read_text_rows(path: str | Path, *, column: str | None = None, **options: Any) -> Iterator[tuple[str, Row]]:
    """Each row with its text, which is empty where the row has none. The options are those of `read_rows`."""
    everything = read_rows(path, wanted=TEXT_COLUMNS if column is None else [column], **options)
    for _, rows in groupby(everything, key=lambda row: row.source):
        head = list(islice(rows, HEAD))  # in JSONL, the first rows may lack the text
        names = dict.fromkeys(name for row in head for name in row.values)
        name = text_column(names, column)
        if name is None:
            problem = "it isn't plain which column holds the text" if column is None else f"no column is {column!r}"
            raise InputError(f"{head[0].where}: {problem}. Choose with --column among: {', '.join(names)}.")
        for row in chain(head, rows):  # noqa: B031
            text = row.values.get(name)
            if isinstance(text, list | dict | bytes):
                raise InputError(f"{row.where}: {name!r} holds a {type(text).__name__} value, where a text is needed.")
            yield "" if text is None or text != text else str(text), row  # only NaN differs from itself


def read_texts(path: str | Path, *, column: str | None = None, **options: Any) -> Iterator[str]:
    """The texts of a file or folder. The options are those of `read_rows`."""
    return (text for text, _ in read_text_rows(path, column=column, **options))


def files_in(path: str | Path) -> list[Path]:
    """The file itself, or a folder's readable files at any depth, in order, without hidden and lock files."""
    path = Path(path).expanduser()
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if _extension(file) in FORMATS
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
    if not files:
        raise InputError(f"The folder {path} holds no file that ends in {_KNOWN}.")
    return files


def _extension(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix[1:]


def _by_first_line(stream: IO[bytes], wanted: Collection[str]) -> str:
    """The extension for input that has none: plain text, unless it starts as a JSON object or a table's header does."""
    line = stream.readline(1 << 16).decode("ascii", "ignore").replace("\0", "").strip()
    stream.seek(0)
    if re.match(r'\{\s*"', line):
        return "jsonl"
    cells = [cell.strip('"') for cell in re.split(r"[,;|\t](?! )", line)]
    return "csv" if len(cells) > 1 and names_in(cells, wanted) else "txt"


@contextmanager
def _opened(file: Path) -> Iterator[IO[bytes]]:
    if str(file) == "-" or file.is_fifo():
        # Finding the encoding reads ahead and goes back, which a pipe can't do.
        with tempfile.TemporaryFile() as copy, sys.stdin.buffer if str(file) == "-" else file.open("rb") as pipe:
            shutil.copyfileobj(pipe, copy)
            copy.seek(0)
            yield copy
    else:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            yield cast(IO[bytes], stream)
