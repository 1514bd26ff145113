"""CSV and TSV, with whichever separator they were saved."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ...errors import InputError
from .columns import HEAD, Record, as_rows, extent, header_index, names_in
from .row import Row

ONE_COLUMN = "\x1f"  # a separator that no text holds
SEPARATORS = ["\t", ";", ",", "|", ONE_COLUMN]
LONGEST_CELL = 100_000_000


def delimited_rows(lines: Iterator[str], source: str, wanted: Collection[str]) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    top = list(islice(lines, 20 * HEAD))
    heads = {separator: _head(top, separator) for separator in SEPARATORS}
    separator = max(SEPARATORS, key=lambda separator: _fit(heads[separator], separator, wanted))
    line, header = heads[separator][header_index(heads[separator], wanted)] if heads[separator] else (0, [])
    # Spaces after separators are part of the values, unless the header shows them to be layout.
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    records = _records(chain(top, lines), separator, source, spaced=spaced)
    header = next((cells for number, cells in records if number >= line), [])
    yield from as_rows(header, records, source)


def _head(top: list[str], separator: str) -> list[Record]:
    head: list[Record] = []
    with suppress(InputError):  # the separator is a wrong one, or the row is reported when its turn comes
        head.extend(islice(_records(top, separator, ""), HEAD))
    return head


def _fit(head: list[Record], separator: str, wanted: Collection[str]) -> tuple[bool, bool, float, int]:
    """Best is a separator that gives the header a wanted name, then one that gives rows of the header's length."""
    if not head:
        return False, False, -1, 0
    header, *rows = (cells for _, cells in head[header_index(head, wanted) :])
    named = names_in(header, wanted) > 0
    if separator == ONE_COLUMN:
        return named, False, 0.4, 1
    if len(header) < 2:
        return False, False, 0, 0
    even = sum(len(cells) == len(header) for cells in rows) / len(rows) if rows else 0.5
    return named, named, even, len(header)


def _records(lines: Iterable[str], separator: str, source: str, *, spaced: bool = False) -> Iterator[Record]:
    """The rows that hold anything, each with the line that it starts on."""
    numbered = enumerate(lines, 1)
    taken: list[tuple[int, str]] = []
    returned: deque[tuple[int, str]] = deque()

    def take() -> str | None:
        line = returned.popleft() if returned else next(numbered, None)
        if line:
            taken.append(line)
        return line[1] if line else None

    def reader() -> Iterator[list[str]]:
        return csv.reader(iter(take, None), delimiter=separator, strict=True, skipinitialspace=spaced)

    rows = reader()
    while True:
        taken.clear()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if separator not in ("\t", ONE_COLUMN):
                raise InputError(
                    f"{source}, line {taken[0][0]}: a quoted cell doesn't end where it should ({error}). "
                    'Close its quotes, and write a quote inside it as "".'
                ) from error
            # Such files are often written with no quoting at all, so the quote belongs to the text.
            cells = taken[0][1].rstrip("\n").split(separator)
            returned.extendleft(reversed(taken[1:]))
            rows = reader()
        if extent(cells):
            yield taken[0][0], cells
