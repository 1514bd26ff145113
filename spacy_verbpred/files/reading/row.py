"""A row of a user's file, with its place for error messages."""

from typing import Any, NamedTuple


class Row(NamedTuple):
    """`values` are strings as typed, except from JSON and Parquet, which have types of their own."""

    values: dict[str, Any]
    source: str
    line: int
    doc: bytes | None = None  # a DocBin of the one Doc, if the file is .spacy

    @property
    def where(self) -> str:
        return f"{self.source}, line {self.line}"


class Typed(str):
    """The text of an Excel cell that holds a number, date or truth value, which another workbook can take back."""

    value: Any
    number_format: str

    def __repr__(self) -> str:
        return repr((str(self), self.number_format))
