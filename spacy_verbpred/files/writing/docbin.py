"""`.spacy`: one DocBin, joined on disk, because `DocBin.merge` holds every Doc in memory."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import srsly
from spacy.tokens import Doc, DocBin

from ...errors import InputError

BIN_32, ARRAY_32, MAP_32 = 0xC6, 0xDD, 0xDF  # MessagePack's headers, each followed by a length
ARRAYS, LISTS = ("tokens", "spaces", "lengths"), ("cats", "flags", "span_groups", "user_data")


def encode(docs: Iterable[Doc]) -> bytes:
    return zlib.decompress(DocBin(docs=docs, store_user_data=True).to_bytes())


def write(parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
    packer = zlib.compressobj()
    for piece in _joined(parts, scratch):
        file.write(packer.compress(piece))
    file.write(packer.flush())


def _joined(parts: Iterable[bytes], scratch: Path) -> Iterator[bytes]:
    lengths: Counter[str] = Counter()
    strings = set()
    for part in map(srsly.msgpack_loads, parts):
        strings.update(part["strings"])
        for name in (*ARRAYS, *LISTS):
            lengths[name] += len(part[name])
            with (scratch / name).open("ab") as field:
                field.write(part[name] if name in ARRAYS else _items(part[name]))
        if lengths["tokens"] >= 2**31:
            raise InputError("A .spacy file holds about 20 million tokens. Divide the input, or write .jsonl.")
    fields = srsly.msgpack_loads(zlib.decompress(DocBin(store_user_data=True).to_bytes()))
    fields["strings"] = sorted(strings)
    yield struct.pack(">BI", MAP_32, len(fields))
    for name, value in fields.items():
        yield srsly.msgpack_dumps(name)
        if name not in lengths:
            yield srsly.msgpack_dumps(value)
            continue
        yield struct.pack(">BI", BIN_32 if name in ARRAYS else ARRAY_32, lengths[name])
        with (scratch / name).open("rb") as field:
            while block := field.read(1 << 20):
                yield block


def _items(values: list[Any]) -> bytes:
    """The packed values without their list's header. Packing each by itself is far slower."""
    header = len(srsly.msgpack_dumps([None] * len(values))) - len(values)
    return srsly.msgpack_dumps(values)[header:]


def storable(value: Any) -> Any:
    """A JSON value, with the integers that MessagePack can't hold as text."""
    if isinstance(value, dict):
        return {key: storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [storable(inner) for inner in value]
    return str(value) if isinstance(value, int) and value.bit_length() > 63 else value
