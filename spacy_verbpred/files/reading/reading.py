"""What the user says about a file, and what we say back about how it was read."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from .columns import TEXT_COLUMNS

log = logging.getLogger("spacy_verbpred")


@dataclass
class Reading:
    wanted: Collection[str] = TEXT_COLUMNS  # column names that help to find the header
    encoding: str | None = None
    sheet: str | None = None
    split: Literal["line", "paragraph", "file"] | None = None  # what a row is in plain text
    extension: str | None = None  # stands in for the file's own
    header_line: int | None = None
    quotes: bool | None = None  # whether quotes enclose cells, or belong to the text
    rows: int = field(default=0, init=False)
    notes: dict[str, None] = field(default_factory=dict, init=False)

    def note(self, fact: str) -> None:
        self.notes[fact] = None

    def report(self, source: str) -> None:
        log.info("Read %s: %s.", source, ", ".join([f"{self.rows:,} row{'s' * (self.rows != 1)}", *self.notes]))
