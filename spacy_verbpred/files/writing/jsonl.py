"""JSONL: a line for each row of the input, with everything that was found in it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ...cli.annotating.texts import Spool, Text, free_name
from .cells import as_json, as_text

if TYPE_CHECKING:
    from spacy.tokens import Doc

FIELDS = ("text", "predicates", "idioms", "surprisal", "fragments", "script", "likely_script")


@dataclass(frozen=True)
class Jsonl:
    fields: tuple[str, ...]

    @classmethod
    def of(cls, spool: Spool) -> "Jsonl":
        taken = set(spool.columns)
        if all(as_text(text.values.get("text", text.text)) == text.text for text in spool.texts()):
            taken.discard("text")
        return cls(tuple(free_name(name, taken) for name in FIELDS))

    def encode(self, texts: Sequence[Text], docs: Sequence["Doc"]) -> bytes:
        from ...cli.annotating.results import nested

        lines = (
            as_json(text.values) | dict(zip(self.fields, [text.text, *nested(doc)], strict=True))
            for text, doc in zip(texts, docs, strict=True)
        )
        # In ASCII, since many readers take U+2028 for a line break, or the file for Windows-1252.
        return "".join(f"{json.dumps(line)}\n" for line in lines).encode()

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        for part in parts:
            file.write(part)
