"""Excel workbooks, with each cell as the text that was typed into it."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from datetime import datetime, time
from functools import cache
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from ...errors import InputError
from .columns import find_column
from .header import HEAD, filled_records, table_rows
from .packing import check_unpacked
from .reading import Reading
from .row import Row, Typed

ABOUT = ("read me", "about", "info", "instructions")  # sheets whose lines describe the others


def excel_rows(file: IO[bytes], source: str, reading: Reading) -> Iterator[Row]:
    try:
        check_unpacked(source, file.seek(0, io.SEEK_END), sum(part.file_size for part in ZipFile(file).infolist()))
        with ExitStack() as stack:

            @cache
            def book(computed: bool) -> Any:
                return stack.enter_context(closing(openpyxl.load_workbook(file, read_only=True, data_only=computed)))

            title = _choose(book(False), source, reading.sheet)
            reading.note(f"sheet {title!r}")
            start = (reading.header_line or 1) - 1
            head, records = (filled_records(islice(_cells(book, title, source), start, None)) for _ in range(2))
            if first := list(islice(head, HEAD)):
                yield from table_rows(first, records, source, reading)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own
        raise InputError(
            f"{source} is damaged, locked with a password, or not an Excel workbook ({error}). "
            "Open it in a spreadsheet program, and save it again."
        ) from error


def _choose(book: Any, source: str, asked: str | None) -> str:
    if asked is not None:
        title = find_column(book.sheetnames, [asked])
        if title is None:
            raise InputError(f"{source} has no sheet {asked!r}. Choose --sheet among: {', '.join(book.sheetnames)}.")
        return title
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = [sheet.title for sheet in visible if _holds_a_table(sheet)]
    if len(tables) > 1:
        raise InputError(f"{source} has data in several sheets: {', '.join(tables)}. Choose one with --sheet.")
    return tables[0] if tables else visible[0].title


def _holds_a_table(sheet: Any) -> bool:
    widths = list(islice(filter(None, (sum(cell.value is not None for cell in row) for row in _rows(sheet))), HEAD))
    return len(widths) > 1 and not (max(widths) == 1 and find_column([sheet.title], ABOUT))


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    return sheet.iter_rows()


def _cells(book: Callable[[bool], Any], title: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """openpyxl gives either formulas or their values, so the sheet is read a second time from its first formula on."""
    computed = None
    for line, row in enumerate(_rows(book(False)[title]), 1):
        formulas = [index for index, cell in enumerate(row) if cell.data_type == "f"]
        if formulas and computed is None:
            computed = islice(_rows(book(True)[title]), line - 1, None)
        row = next(computed) if computed else row
        if empty := [row[i].coordinate for i in formulas if row[i].value is None and row[i].data_type != "str"]:
            raise InputError(
                f"{source}, cell {empty[0]}: this formula has no stored value. "
                "Open the workbook in a spreadsheet program and save it, which computes them all."
            )
        yield line, [_as_typed(cell) for cell in row]


def _as_typed(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return unescape(value or "").replace("\r\n", "\n")
    if isinstance(value, bool):
        text = Typed(str(value).upper())
    elif isinstance(value, datetime) and value.time() == time():
        text = Typed(value.date())
    elif isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        text = Typed(str(value).zfill(len(cell.number_format)))
    else:
        text = Typed(f"{value:.15g}" if isinstance(value, float) else value)
    text.value, text.number_format = value, cell.number_format
    return text
