"""Results on Docs: plain JSON records in a Token extension, with positions in characters.

Unlike token indices and span groups, these survive serialising, `Doc.from_docs`, `Span.as_doc` and retokenizing.
They are read and written in `user_data`, because `token._` costs microseconds a call.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from spacy.tokens import Doc, Span, Token


def write(doc: Doc, name: str, records: Mapping[int, Any]) -> None:
    """Replace the Doc's records under `name`. Each key is the `idx` of the token that anchors its record."""
    data: dict[Any, Any] = doc.user_data
    for key in [key for key in data if isinstance(key, tuple) and key[:2] == ("._.", name)]:
        del data[key]
    data.update({("._.", name, offset, None): record for offset, record in records.items()})


def read(where: Doc | Span | Token, name: str) -> Iterator[tuple[int, Any]]:
    """The anchor's offset and the record, for each record anchored in `where`, in text order."""
    data: dict[Any, Any] = where.doc.user_data
    # Every offset is tried, because a merged token holds the anchors of all its words.
    for offset in _offsets(where):
        record = data.get(("._.", name, offset, None))
        if record is not None:
            yield offset, record


def token_at(doc: Doc, offset: int) -> Token | None:
    """The token that holds a character, or None if the Doc was cut from a larger one that had it."""
    span = doc.char_span(offset, offset + 1, alignment_mode="expand") if offset in _offsets(doc) else None
    return span[0] if span else None


def _offsets(where: Doc | Span | Token) -> range:
    if isinstance(where, Token):
        return range(where.idx, where.idx + len(where))
    return range(where[0].idx, where[-1].idx + len(where[-1])) if len(where) else range(0)
