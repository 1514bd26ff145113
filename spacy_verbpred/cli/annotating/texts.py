"""The input, checked to its end and set aside in shards before any of it is parsed."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...errors import InputError
from ...files.reading import Split, find_column, read_text_rows
from ...files.writing.cells import as_text

LONGEST_TEXT = 10_000_000  # characters
PIECE = 20_000  # characters that the parser takes at once, which keeps its memory small
SHARD_CHARACTERS = 40_000
ROW_CHARACTERS = 40  # what a row counts for beside its text, so that empty ones fill a shard too

Item = TypeVar("Item")


class Text(NamedTuple):
    number: int
    text: str
    script: str | None
    values: dict[str, Any]
    where: str
    stored: bytes | None  # its Doc, if it came from a .spacy file


@dataclass(frozen=True)
class Source:
    path: Path
    column: str | None = None
    script_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    split: Split | None = None
    extension: str | None = None

    def __iter__(self) -> Iterator[Text]:
        options = {name: getattr(self, name) for name in ("column", "encoding", "sheet", "split", "extension")}
        folder = self.path.is_dir()
        seen: dict[str, None] = {}
        for number, (text, row) in enumerate(read_text_rows(self.path, **options)):
            if len(text) > LONGEST_TEXT:
                raise InputError(
                    f"{row.where}: this text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. "
                    "Divide it, for instance with --split paragraph."
                )
            values, script = row.values, None
            if self.script_column:
                seen |= dict.fromkeys(values)
                script = as_text(values.get(find_column(values, [self.script_column]) or "")).strip() or None
            if folder:
                values = {free_name("file", values): Path(row.source).relative_to(self.path).as_posix()} | values
            yield Text(number, as_text(text), script, values, row.where, row.doc)
        if self.script_column and seen and find_column(seen, [self.script_column]) is None:
            raise InputError(f"No column is {self.script_column!r}. Choose --script-column among: {', '.join(seen)}.")


class Spool:
    """Shards on disk, to be read again: standard input can't be, and a workbook is slow to."""

    def __init__(self, texts: Iterable[Text], path: Path) -> None:
        self.path, self.rows, self.shards = path, 0, 0
        self.columns: dict[str, None] = {}
        with path.open("wb") as file:
            for shard in batches(texts, SHARD_CHARACTERS, lambda text: len(text.text) + ROW_CHARACTERS):
                pickle.dump(shard, file)
                self.rows, self.shards = self.rows + len(shard), self.shards + 1
                self.columns.update((name, None) for text in shard for name in text.values)

    def __iter__(self) -> Iterator[list[Text]]:
        with self.path.open("rb") as file:
            for _ in range(self.shards):
                yield pickle.load(file)

    def texts(self) -> Iterator[Text]:
        return (text for shard in self for text in shard)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The user's columns keep their names, so ours give way."""
    return free_name(f"verbpred_{name}", taken) if name in taken else name


def batches(items: Iterable[Item], limit: int, size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        filled += size(item)
        if filled >= limit:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def pieces(text: str) -> Iterator[str]:
    """The text, cut between paragraphs where it can be, else between sentences, lines or words."""
    start = 0
    while len(text) - start > PIECE:
        limit = start + PIECE
        breaks = ((text.rfind(mark, limit - PIECE // 2, limit), mark) for mark in ("\n\n", ". ", "\n", " "))
        end = next((place + len(mark) for place, mark in breaks if place >= 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]
