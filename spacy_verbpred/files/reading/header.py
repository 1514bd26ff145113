"""Telling a table's header from the titles above it and the rows below."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ...errors import InputError
from .columns import find_column
from .reading import Reading
from .row import Row

HEAD = 100  # rows that decide a table's layout
TITLES = 5  # lines of title that may be as wide as the table
_NAME = re.compile(r"[^\W\d].*(?<![.!:])")
_SOME_TEXT = re.compile(r"\w{1,30}(_text|[ _]?Text)")
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")


class Record(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool  # an empty row comes before it

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def width(self) -> int:
        return next((index for index in range(len(self.cells), 0, -1) if self.cells[index - 1].strip()), 0)

    def names(self, wanted: Collection[str]) -> bool:
        named = find_column(self.cells, wanted) or ("text" in wanted and any(map(_SOME_TEXT.fullmatch, self.cells)))
        return bool(named) and not any(map(_NUMBER.fullmatch, self.cells))

    def reads_like_names(self) -> bool:
        """As "id,Free text" does, and "Posts, March" doesn't. Alone on its row, only a single word does."""
        return self.cells[0].isidentifier() if self.width == 1 else all(map(_NAME.fullmatch, self.filled))


def filled_records(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Record]:
    after_gap = False
    for line, cells in rows:
        if filled := any(cell.strip() for cell in cells):
            yield Record(line, cells, after_gap)
        after_gap = not filled


def possible_headers(head: Sequence[Record], reading: Reading) -> list[Record]:
    """One row, or two that only the user can choose between."""
    if reading.header_line:
        return [head[0]]
    widths = Counter(record.width for record in head)
    usual = max(widths, key=lambda width: (widths[width], width))
    start = next(index for index, record in enumerate(head) if record.width >= usual)
    first, below = head[start], head[start + 1 : start + 1 + TITLES]
    named, nameable = first.names(reading.wanted), first.reads_like_names()
    if not nameable:
        # The rows may be wider than their header, as when a text holds the separator.
        for record, following in pairwise(head[: start + 1]):
            if record.names(reading.wanted) and not following.after_gap:
                return [record]
    if named and below and not below[0].after_gap:
        return [first]
    # The first full row may be a title, with the header a little further down.
    for index, (record, following) in enumerate(zip_longest(below, below[1:])):
        fuller = len(record.filled) > len(first.filled)  # as under the names of groups of columns
        set_apart = record.after_gap or (index == 0 and not nameable)
        heads_rows = following is not None and not following.after_gap
        if record.names(reading.wanted) and (fuller or (set_apart and heads_rows)):
            texts_above = usual == 1 and any(row.cells[0].endswith((".", "?", "!")) for row in (first, *below[:index]))
            first_may_be_header = texts_above or named or (nameable and not fuller)
            return [first, record] if first_may_be_header else [record]
    return [first]


def table_rows(head: Sequence[Record], records: Iterable[Record], source: str, reading: Reading) -> Iterator[Row]:
    """The records below the header, which is among the first of them, `head`."""
    header, *others = possible_headers(head, reading)
    if others:
        raise InputError(
            f"{source}: the header may be line {header.line} or line {others[0].line}. Choose with --header-line."
        )
    if header is not head[0]:
        reading.note(f"header on line {header.line}")
    names = _column_names(header)
    table = [record for record in head if record.line >= header.line]
    margin = names[: min(row.cells.index(row.filled[0]) for row in table)]  # empty columns left of the table
    for record in records:
        if record.line <= header.line:
            continue
        if record.width > len(names):
            raise InputError(
                f"{source}, line {record.line}: this row has {record.width} cells, but the header has {len(names)} "
                f"({', '.join(names)}). Name every column, and put quotes around a text that holds the separator."
            )
        values = dict.fromkeys(names, "") | dict(zip(names, record.cells, strict=False))
        yield Row({name: cell for name, cell in values.items() if cell or name not in margin}, source, record.line)


def _column_names(header: Record) -> list[str]:
    """Unnamed and repeated columns get their numbers."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header.cells[: header.width], 1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)
