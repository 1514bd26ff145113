"""CSV, TSV and Excel, in which text stays text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from spacy.tokens import Doc

from ...cli.annotating.texts import Text
from ...errors import InputError
from ..atomic import FORMULA
from .cells import as_json, as_text
from .layout import Layout

UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
EXCEL_ROWS, EXCEL_CELL, EXCEL_DIGITS = 1_048_576, 32_767, 15


@dataclass(frozen=True)
class Delimited:
    layout: Layout
    separator: str

    def encode(self, texts: Sequence[Text], docs: Sequence[Doc]) -> bytes:
        return self._lines(self.layout.rows(texts, docs))

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        for part in chain([self._lines([self.layout.header])], parts):
            file.write(part)

    def _lines(self, rows: Iterable[list[Any]]) -> bytes:
        lines = io.StringIO()
        csv.writer(lines, delimiter=self.separator).writerows(map(_guarded, row) for row in rows)
        return lines.getvalue().encode()


def _guarded(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    text = as_text(value)
    return f"'{text}" if FORMULA.match(text) else text


@dataclass(frozen=True)
class Workbook:
    layout: Layout

    def encode(self, texts: Sequence[Text], docs: Sequence[Doc]) -> bytes:
        rows = (
            [_for_excel(value, text.where) for value in row]
            for text, doc in zip(texts, docs, strict=True)
            for row in self.layout.rows([text], [doc])
        )
        return json.dumps(list(rows)).encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        import openpyxl
        from openpyxl.cell import WriteOnlyCell

        def cells(row: list[Any]) -> Iterator[Any]:
            for value in row:
                if isinstance(value, str):
                    value = WriteOnlyCell(sheet, value)
                    value.data_type = "s"  # else a leading "=" makes it a formula
                yield value

        book = openpyxl.Workbook(write_only=True)
        header = [_for_excel(name, "The header") for name in self.layout.header]
        with closing(book.create_sheet(f"{self.layout.per}s")) as sheet:
            sheet.freeze_panes = "A2"
            for number, row in enumerate(chain([header], chain.from_iterable(map(json.loads, parts))), 1):
                if number > EXCEL_ROWS:
                    raise InputError(f"The table has more rows than Excel's {EXCEL_ROWS:,}. Write .csv or .parquet.")
                sheet.append(list(cells(row)))
        book.save(file)


def _for_excel(value: Any, where: str) -> Any:
    value = as_json(value)
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**EXCEL_DIGITS):
        return value
    text = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
    if len(text) > EXCEL_CELL:
        raise InputError(f"{where}: a cell is longer than Excel's {EXCEL_CELL:,} characters. Write .csv or .parquet.")
    return text
