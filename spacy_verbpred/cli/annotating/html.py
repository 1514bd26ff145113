"""The report, as a format: each shard gives its counts, and those of its texts that the page shows."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from spacy.tokens import Doc

from ...files.writing import as_text
from ...report import texts as report
from .texts import Text

CAPTIONS, CAPTION_CHARACTERS = 4, 60


@dataclass(frozen=True)
class Html:
    title: str
    show: int
    merges: dict[str, str] = field(repr=False)

    def encode(self, texts: Sequence[Text], docs: Sequence[Doc]) -> bytes:
        entries = (
            report.entry(doc, text.number < self.show, _captions(text)) for text, doc in zip(texts, docs, strict=True)
        )
        return json.dumps(list(entries)).encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        entries = (entry for part in parts for entry in json.loads(part))
        file.write(report.page(entries, as_text(self.title), self.merges).html.encode())


def _captions(text: Text) -> list[tuple[str, str]]:
    """The row's first few short values, by which its owner will know it."""
    values = ((as_text(name), as_text(value)) for name, value in text.values.items())
    short = [(name, value) for name, value in values if value != text.text and 0 < len(value) <= CAPTION_CHARACTERS]
    return short[:CAPTIONS]
