"""Results on Docs: plain JSON records in a Token extension, with positions in characters.

Unlike token indices and span groups, these survive serialising, `Doc.from_docs`, `Span.as_doc` and retokenizing.
They are read and written in `user_data`, because `token._` costs microseconds a call.

Each kind of record is declared as a NamedTuple, whose other positions are distances from its anchor. A new field goes
last and has a default, so that old records still unpack. It is stored as a dict, or a tuple where each word has one.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from spacy.tokens import Doc, Span, Token

Getter = Callable[[Any], Any]
Record = TypeVar("Record")
STANDARD_WORD = "standard_word"  # what `add_social_text` made of a token, for the components to read


def extend(owner: type[Doc | Span | Token], attributes: Mapping[str, Getter | None]) -> None:
    """Add attributes, each with its getter, or with None for stored values."""
    for name, getter in attributes.items():
        how: dict[str, Any] = {"getter": getter} if getter else {"default": None}
        owner.set_extension(name, force=True, **how)


def unpack(kind: Callable[..., Record], stored: Any) -> Record:
    return kind(**stored) if type(stored) is dict else kind(*stored)


def write(doc: Doc, name: str, records: Mapping[int, Any]) -> None:
    """Replace the Doc's records under `name`. Each key is the `idx` of the token that anchors its record."""
    data: dict[Any, Any] = doc.user_data
    for offset in _stored(data, name):
        del data["._.", name, offset, None]
    # `Doc.to_json` refuses a name that no token has a value for.
    for offset, record in (records or {0: None}).items():
        data["._.", name, offset, None] = record


def written(doc: Doc, name: str) -> bool:
    """Whether a component has been here, even if it found nothing."""
    return any(type(key) is tuple and key[:2] == ("._.", name) for key in doc.user_data)


def read(where: Doc | Span | Token, name: str) -> Iterator[tuple[int, Any]]:
    """The anchor's offset and the record, for each record anchored in `where`, in text order."""
    data: dict[Any, Any] = where.doc.user_data
    # Every offset counts, because a merged token holds the anchors of all its words.
    offsets: range | list[int] = _offsets(where)
    if len(data) < len(offsets):
        offsets = sorted(filter(offsets.__contains__, _stored(data, name)))
    for offset in offsets:
        record = data.get(("._.", name, offset, None))
        if record is not None:
            yield offset, record


def token_at(doc: Doc, offset: int) -> Token | None:
    """The token that holds a character, or None if the Doc was cut from a larger one that had it."""
    span = doc.char_span(offset, offset + 1, alignment_mode="expand") if offset >= 0 else None
    return span[0] if span else None


def _stored(data: dict[Any, Any], name: str) -> list[int]:
    return [key[2] for key in data if type(key) is tuple and len(key) == 4 and key[1] == name and key[0] == "._."]


def _offsets(where: Doc | Span | Token) -> range:
    if not len(where):
        return range(0)
    first, last = (where, where) if isinstance(where, Token) else (where[0], where[-1])
    return range(first.idx, last.idx + len(last))
