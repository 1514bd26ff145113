"""CSV, TSV and Excel, in which text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import chain
from typing import IO, Any

from ...errors import InputError
from ..csv_cells import NUL_STAND_IN, guarded
from ..reading import Typed
from .cells import as_json, as_text
from .writer import Rows

UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL, EXCEL_DIGITS = 1_048_576, 16_384, 32_767, 15
_ADVICE = "Write .csv or .parquet."


@dataclass(frozen=True)
class Delimited:
    header: tuple[str, ...]
    separator: str

    def encode(self, rows: Rows) -> bytes:
        lines = io.StringIO()
        csv.writer(lines, delimiter=self.separator).writerows(map(_for_csv, map(row.get, self.header)) for row in rows)
        return lines.getvalue().replace(NUL_STAND_IN, "\0").encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        for part in chain([self.encode([{name: name for name in self.header}])], parts):
            file.write(part)


def _for_csv(value: Any) -> Any:
    if value is None or isinstance(value, int) or (isinstance(value, float) and value == value):
        return value
    return guarded(as_text(value).replace("\0", NUL_STAND_IN))


@dataclass(frozen=True)
class Workbook:
    header: tuple[str, ...]
    title: str

    def __post_init__(self) -> None:
        if len(self.header) > EXCEL_COLUMNS:
            raise InputError(f"The table has more columns than Excel's {EXCEL_COLUMNS:,}. {_ADVICE}")

    def encode(self, rows: Rows) -> bytes:
        return json.dumps([[_for_excel(row.get(name)) for name in self.header] for row in rows]).encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes]) -> None:
        import openpyxl
        from openpyxl.cell import WriteOnlyCell

        def cell(value: Any) -> Any:
            if isinstance(value, list):
                formatted = WriteOnlyCell(sheet, value[0])
                formatted.number_format = value[1]
                return formatted
            if isinstance(value, str):
                value = WriteOnlyCell(sheet, value)
                value.data_type = "s"  # else a leading "=" makes it a formula
            return value

        book = openpyxl.Workbook(write_only=True)
        with closing(book.create_sheet(self.title)) as sheet:
            sheet.freeze_panes = "A2"
            rows = chain([map(_for_excel, self.header)], chain.from_iterable(map(json.loads, parts)))
            for number, row in enumerate(rows, 1):
                if number > EXCEL_ROWS:
                    raise InputError(f"The table has more rows than Excel's {EXCEL_ROWS:,}. {_ADVICE}")
                sheet.append(list(map(cell, row)))
        book.save(file)


def _for_excel(value: Any) -> Any:
    """A JSON value, or a number with the format that shows it as a date, a percentage and so on."""
    if isinstance(value, Typed):
        return [_as_number(value.value), value.number_format]
    if isinstance(value, date) and value.year > 1900 and not getattr(value, "tzinfo", None):
        return [_as_number(value), "yyyy-mm-dd" if type(value) is date else "yyyy-mm-dd hh:mm:ss"]
    value = as_json(value)
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**EXCEL_DIGITS):
        return value
    text = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
    if len(text.encode("utf-16-le")) // 2 > EXCEL_CELL:
        raise InputError(f"A cell is longer than Excel's {EXCEL_CELL:,} characters, where an emoji is two. {_ADVICE}")
    return text


def _as_number(value: Any) -> Any:
    from openpyxl.utils.datetime import to_excel

    return to_excel(value) if isinstance(value, date | time | timedelta) else value
