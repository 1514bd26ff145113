"""CSV and TSV, with whichever separator they were saved."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Literal, NamedTuple

from ...errors import InputError
from ..csv_cells import NUL_STAND_IN
from .decoding import LONGEST_LINE
from .header import HEAD, Record, filled_records, possible_headers, table_rows
from .reading import Reading
from .row import Row

ONE_COLUMN = "\x1f"  # a separator that no text holds
SEPARATORS = ["\t", ";", ",", "|", ONE_COLUMN]
LEAST_EVEN = 0.4  # a separator that suits fewer of the rows than this is part of the texts

Line = tuple[int, str]


class Fit(NamedTuple):
    """How well a separator suits a file. The earlier fields count first."""

    has_header: bool = False
    signs: int = 0  # that the header holds names
    even: float = 0  # the share of the rows that have the header's length
    columns: int = 0


def delimited_rows(lines: Iterator[str], source: str, reading: Reading) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    numbered = islice(enumerate(lines, 1), (reading.header_line or 1) - 1, None)
    top = list(islice(numbered, 20 * HEAD))
    heads = {separator: _head(top, separator, reading) for separator in SEPARATORS}
    separator = max(SEPARATORS, key=lambda separator: _fit(heads[separator], separator, reading))
    if head := heads[separator]:
        # Spaces after separators are part of the values, unless the header shows them to be layout.
        _, *names = possible_headers(head, reading)[-1].cells
        spaced = bool(names) and all(name.startswith(" ") for name in names)
        head = _head(top, separator, reading, spaced=True) if spaced else head
        records = _records(chain(top, numbered), separator, source, reading.quotes, spaced=spaced)
        yield from table_rows(head, filled_records(records), source, reading)


def _head(top: list[Line], separator: str, reading: Reading, *, spaced: bool = False) -> list[Record]:
    head: list[Record] = []
    with suppress(InputError):  # the separator is a wrong one, or the row is reported when its turn comes
        head.extend(islice(filled_records(_records(top, separator, "", reading.quotes, spaced=spaced)), HEAD))
    return head


def _fit(head: list[Record], separator: str, reading: Reading) -> Fit:
    if not head:
        return Fit(even=-1)
    header = possible_headers(head, reading)[-1]
    rows = [record for record in head if record.line > header.line]
    named = header.names(reading.wanted)
    if separator == ONE_COLUMN:
        return Fit(has_header=named and not (rows and rows[0].after_gap), even=LEAST_EVEN, columns=1)
    if len(header.cells) < 2 or not (rows or named):
        return Fit()
    even = sum(len(record.cells) == len(header.cells) for record in rows) / len(rows) if rows else 1
    signs = 2 * named + (header.width > 1 and header.reads_like_names())
    return Fit(signs > 0, signs, even, len(header.cells))


def _records(
    lines: Iterable[Line], separator: str, source: str, quotes: bool | None, *, spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line that it starts on."""
    lines = iter(lines)
    taken: list[Line] = []
    returned: deque[Line] = deque()
    # Such files are often written with no quoting at all, so a quote that makes no sense belongs to the text.
    often_unquoted = quotes is None and separator in ("\t", ONE_COLUMN)

    def take() -> str | None:
        line = returned.popleft() if returned else next(lines, None)
        if line:
            taken.append(line)
        return line[1].replace("\0", NUL_STAND_IN) if line else None

    quoting: Literal[0, 3] = csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL
    while True:
        taken.clear()
        reader = csv.reader(
            iter(take, None), delimiter=separator, strict=True, skipinitialspace=spaced, quoting=quoting
        )
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells, stray, doubtful = [], True, True
        else:
            long = [cell.split("\n") for cell in cells if "\n" in cell] if quotes is None else []
            stray = any(_numbered_rows(cell, separator) for cell in long)
            doubtful = stray or (separator == "\t" and any(map(_tabbed_rows, long)))
        if stray and often_unquoted:
            cells = taken[0][1].rstrip("\n").split(separator)
            returned.extendleft(reversed(taken[1:]))
        elif doubtful:
            raise InputError(
                f"{source}, line {taken[0][0]}: a quoted cell doesn't end where it should, or takes in further rows. "
                'Close its quotes, and write a quote inside it as "". Or say what is meant: --quotes or --no-quotes.'
            )
        yield taken[0][0], [cell.replace(NUL_STAND_IN, "\0") for cell in cells]


def _numbered_rows(cell: list[str], separator: str) -> bool:
    """Whether a cell's further lines each start as a row does, with an identifier: they lie between stray quotes."""
    start = re.compile(rf"[^\s\d]{{0,20}}\d[\w-]*{re.escape(separator)}[^\d\s]")
    return any(cell[1:]) and all(start.match(line) for line in cell[1:] if line)


def _tabbed_rows(cell: list[str]) -> bool:
    further = [line for line in cell[1:] if line]
    return 0 < len(further) <= sum(line.strip().count("\t") for line in cell)
