"""Finding columns by name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

TEXT_COLUMNS = (
    *("text", "full_text", "tweet", "post", "sentence", "utterance", "body", "content"),
    *("message", "comment", "review", "document", "response", "answer"),
)
_LAST_WORD = re.compile(r"(?:[A-Z]?[a-z]+|[A-Z]+)$")
_CODE = re.compile(r"[\W\d_]*|(?=.*\d)\S*", re.DOTALL)  # a number, date or identifier


def find_column(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that has one of these names, the first by preference, whatever its case and spacing."""
    columns = list(columns)
    for name in names:
        found = [name] if name in columns else [column for column in columns if _plain(column) == _plain(name)]
        if found:
            return found[0]
    return None


def text_column(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> str | None:
    """The column that plainly holds the text: "text", or the only one named like "review" or "review_text"."""
    if len(columns) == 1:
        # A name that reads like a sentence is more likely the first row of a file with no header.
        lone = columns[0]
        return lone if lone.isidentifier() and lone != "id" else find_column(columns, TEXT_COLUMNS)
    named = [column for column in columns if _names_a_text(column)]
    worded = [column for column in named if not all(_CODE.fullmatch(str(row.get(column) or "")) for row in rows)]
    text = find_column(named, ["text"])
    if text and not any(row.get(text) for row in rows):  # it may well be filled further down
        return text
    return worded[0] if len(worded) == 1 else find_column(worded or named, ["text"])


def _names_a_text(column: str) -> bool:
    return find_column([column, *_LAST_WORD.findall(column[-50:])], TEXT_COLUMNS) is not None


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
