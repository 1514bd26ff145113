"""Excel workbooks, with each cell as the text that was typed into it."""

import re
from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from ...errors import InputError
from .columns import HEAD, Record, as_rows, extent, find_column, header_index, names_in
from .row import Row


def excel_rows(file: IO[bytes], source: str, wanted: Collection[str], sheet: str | None) -> Iterator[Row]:
    try:
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            sheets = {each.title: each for each in book.worksheets if sheet or each.sheet_state == "visible"}
            heads = {title: list(islice(_records(each), HEAD)) for title, each in sheets.items()}
            headers = {title: head[header_index(head, wanted)] for title, head in heads.items() if head}
            if headers:
                title = _choose(headers, source, wanted, sheet)
                line, header = headers[title]
                yield from as_rows(header, (record for record in _records(sheets[title]) if record[0] > line), source)
    except (BadZipFile, KeyError, SyntaxError) as error:
        raise InputError(f"{source} is damaged, locked with a password, or not an Excel workbook ({error}).") from error


def _choose(headers: dict[str, Record], source: str, wanted: Collection[str], sheet: str | None) -> str:
    if sheet is not None:
        title = find_column(headers, [sheet])
        if title is None:
            raise InputError(f"{source} has no data in a sheet {sheet!r}. Its sheets: {', '.join(headers)}.")
        return title
    scores = {title: names_in(header, wanted) for title, (_, header) in headers.items()}
    best = [title for title, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        raise InputError(f"{source} has data in several sheets: {', '.join(best)}. Choose one with --sheet.")
    return best[0]


def _records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [_as_typed(cell) for cell in row]
        if extent(cells):
            yield line, cells


def _as_typed(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return f"{value:.15g}" if isinstance(value, float) else str(value)
