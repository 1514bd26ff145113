"""Finding a table's header, and columns by name."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from ...errors import InputError
from .row import Row

TEXT_COLUMNS = (
    *("text", "full_text", "tweet", "post", "sentence", "utterance", "body", "content"),
    *("message", "comment", "review", "document", "response", "answer"),
)
HEAD = 100  # rows that decide a table's layout

Record = tuple[int, list[str]]  # a line number and its cells


def find_column(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that has one of these names, the first by preference, whatever its case and spacing."""
    columns = list(columns)
    for name in names:
        found = [name] if name in columns else [column for column in columns if _plain(column) == _plain(name)]
        if found:
            return found[0]
    return None


def text_column(columns: Collection[str], asked: str | None) -> str | None:
    """The column that was asked for, else the one that plainly holds the text."""
    if asked is not None:
        return find_column(columns, [asked])
    likely = [column for column in columns if find_column([column], TEXT_COLUMNS) is not None]
    # A lone column whose name reads like a sentence is more likely the first row of a file with no header.
    likely = likely or [column for column in columns if len(columns) == 1 and column.isidentifier() and column != "id"]
    return likely[0] if len(likely) == 1 else find_column(likely, ["text"])


def names_in(cells: Sequence[str], wanted: Collection[str]) -> int:
    return len({_plain(cell) for cell in cells} & {_plain(name) for name in wanted})


def extent(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return next((index for index in range(len(cells), 0, -1) if cells[index - 1].strip()), 0)


def header_index(head: Sequence[Record], wanted: Collection[str]) -> int:
    """Titles and notes above a header are narrower than the table, and don't name its columns."""
    widths = Counter(extent(cells) for _, cells in head)
    usual = max(widths, key=lambda width: (widths[width], width))
    first_wide = next(index for index, (_, cells) in enumerate(head) if extent(cells) >= usual)
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head[: first_wide + 4]]
    # Further down, "text" is somebody's value, unless the row is fuller than what looked like the header.
    candidates = (index for index, count in enumerate(filled) if index <= first_wide or count > filled[first_wide])
    named = (index for index in (range(len(filled)) if usual == 1 else candidates) if names_in(head[index][1], wanted))
    return next(named, first_wide)


def as_rows(header: Sequence[str], records: Iterable[Record], source: str) -> Iterator[Row]:
    names: list[str] = []
    for number, cell in enumerate(header[: extent(header)], 1):
        name = cell.strip() or f"column {number}"
        names.append(f"{name} ({number})" if name in names else name)
    for line, cells in records:
        if len(cells) > len(names) and extent(cells) > len(names):
            raise InputError(
                f"{source}, line {line}: this row has {extent(cells)} cells, but the header has {len(names)} "
                f"({', '.join(names)}). Name every column, and put quotes around a text that holds the separator."
            )
        yield Row(dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False)), source, line)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
