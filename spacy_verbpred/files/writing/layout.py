"""A table's columns and rows: the user's values first, then ours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from ...cli.annotating import results
from ...cli.annotating.texts import Text, free_name
from .cells import as_text

LONGEST_REPEATED = 2_000  # characters; a book on each of its words' rows would fill the disk


@dataclass(frozen=True)
class Layout:
    per: str
    theirs: tuple[str, ...]

    @property
    def ours(self) -> list[str]:
        return ["doc", *results.columns(self.per)]

    @property
    def header(self) -> list[str]:
        return [*map(as_text, self.theirs), *(free_name(name, self.theirs) for name in self.ours)]

    def rows(self, texts: Sequence[Text], docs: Sequence[Doc]) -> Iterator[list[Any]]:
        names = results.columns(self.per)
        for text, doc in zip(texts, docs, strict=True):
            first = later = [text.values.get(name) for name in self.theirs]
            if len(text.text) > LONGEST_REPEATED:
                later = [None if as_text(value) == text.text else value for value in first]
            for number, row in enumerate(results.flat(doc, self.per)):
                yield [*(later if number else first), text.number, *(row[name] for name in names)]
