"""The input, checked to its end and set aside in shards before any of it is parsed."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from ...files.batches import batches
from ...files.reading import find_column, read_text_rows
from ...files.writing import as_text, free_name

LONGEST_TEXT = 10_000_000  # characters
PIECE = 20_000  # characters that the parser takes at once, which keeps its memory small
SHARD_CHARACTERS = 40_000
ROW_CHARACTERS = 40  # what a row counts for beside its text, so that empty ones fill a shard too


class Text(NamedTuple):
    number: int
    text: str
    values: dict[str, Any]
    where: str
    stored: bytes | None = None  # its Doc, if it came from a .spacy file
    script: str | None = None
    story: str | None = None  # what was said before it

    def cell(self, column: str | None) -> str:
        """The value in a column that the user named, or "" where there is none."""
        return as_text(self.values.get(find_column(self.values, [column]) or column)).strip() if column else ""


@dataclass(frozen=True)
class Source:
    path: Path
    reading: dict[str, Any] = field(default_factory=dict)  # the options of `read_text_rows`
    script_column: str | None = None
    story_column: str | None = None
    conversation_column: str | None = None
    story_from_previous_row: bool = False

    def __iter__(self) -> Iterator[Text]:
        folder, answering = self.path.is_dir(), self.story_from_previous_row or self.conversation_column
        before, last_turn = None, ""
        for number, (content, row) in enumerate(read_text_rows(self.path, **self.reading)):
            if len(content) > LONGEST_TEXT:
                raise InputError(
                    f"{row.where}: this text has {len(content):,} characters, and the limit is {LONGEST_TEXT:,}. "
                    "Divide it, for instance with --split paragraph."
                )
            values = row.values
            if folder:
                values = {free_name("file", values): Path(row.source).relative_to(self.path).as_posix()} | values
            text = Text(number, as_text(content), values, row.where, row.doc)
            conversation = row.source, text.cell(self.conversation_column)
            story = text.cell(self.story_column) or (last_turn if answering and conversation == before else "")
            yield text._replace(script=text.cell(self.script_column) or None, story=story or None)
            before, last_turn = conversation, text.text


class Spool:
    """Shards on disk, to be read again: standard input can't be, and a workbook is slow to."""

    def __init__(self, texts: Iterable[Text], path: Path) -> None:
        self.path = path
        self.sizes: list[int] = []
        self.columns: dict[str, None] = {}
        with path.open("wb") as file:
            for shard in batches(texts, SHARD_CHARACTERS, lambda text: len(text.text) + ROW_CHARACTERS):
                pickle.dump(shard, file)
                self.sizes.append(len(shard))
                self.columns.update((name, None) for text in shard for name in text.values)

    def __iter__(self) -> Iterator[list[Text]]:
        place = 0
        for _ in self.sizes:
            with self.path.open("rb") as file:  # never left open, or Windows couldn't delete it
                file.seek(place)
                shard, place = pickle.load(file), file.tell()
            yield shard

    def texts(self) -> Iterator[Text]:
        return (text for shard in self for text in shard)

    def require(self, column: str | None, option: str) -> None:
        if column and self.columns and find_column(self.columns, [column]) is None:
            raise InputError(f"No column is {column!r}. Choose {option} among: {', '.join(self.columns)}.")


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
