"""Files, folders and standard input, as rows and as texts."""

import re
import zlib
from collections.abc import Collection, Iterator
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from typing import IO, Any

from ...errors import InputError
from .columns import TEXT_COLUMNS, find_column, text_column
from .decoding import decoded_lines
from .delimited import delimited_rows
from .formats import docbin_rows, json_rows, parquet_rows
from .header import HEAD
from .paths import FORMATS, KNOWN, extension_of, files_in, folder_note, name_of, opened
from .plain import text_rows
from .reading import Reading
from .row import Row


def read_rows(path: str | Path, **options: Any) -> Iterator[Row]:
    """The rows of a file, of every file in a folder, or of standard input ("-"), leaving out empty ones.

    The options are the fields of `Reading`. Plain text gives a column `text`.
    """
    reading = Reading(**options)
    yield from _rows(path, reading)
    reading.report(name_of(path))


def read_text_rows(path: str | Path, *, column: str | None = None, **options: Any) -> Iterator[tuple[str, Row]]:
    """Each row with its text, which is empty where the row has none."""
    reading = Reading(TEXT_COLUMNS if column is None else [column], **options)
    for source, rows in groupby(_rows(path, reading), key=lambda row: row.source):
        head = list(islice(rows, HEAD))  # in JSON, the first rows may lack the text
        names = list(dict.fromkeys(name for row in head for name in row.values))
        name = text_column(names, [row.values for row in head]) if column is None else find_column(names, [column])
        if name is None:
            problem = "it isn't plain which column holds the text" if column is None else f"no column is {column!r}"
            raise InputError(
                f"{source}: {problem}. Choose with --column among: {', '.join(names)}. "
                "If that isn't the header, name its line with --header-line. If there is none, add one."
            )
        reading.note(f"column {name!r}")
        for row in chain(head, rows):  # noqa: B031
            text = row.values.get(find_column(row.values, [name]) or name)
            if isinstance(text, list | dict | bytes):
                raise InputError(f"{row.where}: {name!r} holds a {type(text).__name__} value, where a text is needed.")
            yield "" if text is None or text != text else str(text), row  # only NaN differs from itself
    reading.report(name_of(path))


def read_texts(path: str | Path, **options: Any) -> Iterator[str]:
    return (text for text, _ in read_text_rows(path, **options))


def _rows(path: str | Path, reading: Reading) -> Iterator[Row]:
    path, files = Path(path).expanduser(), files_in(path)
    if path.is_dir():
        reading.split = reading.split or "file"
        reading.note(folder_note(path, files))
    for file in files:
        source, extension = name_of(file), reading.extension or extension_of(file)
        if extension and extension not in FORMATS:
            raise InputError(f"Can't read {source}: save it as one of {KNOWN}, or name one with --input-format.")
        try:
            with opened(file) as stream:
                for row in _file_rows(stream, source, FORMATS.get(extension), reading):
                    reading.rows += 1
                    yield row
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Can't read {source}: {getattr(error, 'strerror', None) or error}.") from error


def _file_rows(stream: IO[bytes], source: str, kind: str | None, reading: Reading) -> Iterator[Row]:
    if kind == "excel":
        from .excel import excel_rows

        return excel_rows(stream, source, reading)
    if kind in ("parquet", "docs"):
        return (parquet_rows if kind == "parquet" else docbin_rows)(stream, source)
    lines = decoded_lines(stream, source, reading)
    if kind is None or (kind == "text" and not reading.split and not reading.extension):  # Excel saves tables as .txt
        first = next(lines, "")
        kind, lines = _by_first_line(first, reading.wanted), chain([first], lines)
    if kind == "text":
        return text_rows(lines, source, reading)
    return json_rows(_unfenced(lines), source) if kind == "json" else delimited_rows(_unfenced(lines), source, reading)


def _unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Without the backticks around what was copied from a chat or a web page."""
    first = next(lines, "")
    if not re.fullmatch(r"```\w*\s*", first):
        return chain([first], lines)
    pairs = pairwise(chain(["\n"], lines, [None]))
    return (line for line, following in pairs if line and (following or line.strip() != "```"))


def _by_first_line(line: str, wanted: Collection[str]) -> str:
    if re.match(r'\s*(\[\s*)?\{\s*"', line):
        return "json"
    cells = [cell.strip('"') for cell in re.split(r"[,;|\t](?! )", line[:10_000].strip())]
    return "delimited" if len(cells) > 1 and find_column(cells, wanted) else "text"
