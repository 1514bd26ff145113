"""What every format does."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ...cli.annotating.texts import Text


class Format(Protocol):
    """It travels to the workers, and its `repr` tells whether an earlier run's parts can be used."""

    def encode(self, texts: Sequence["Text"], docs: Sequence["Doc"]) -> bytes:
        """A shard's part of the file, made where it was annotated."""

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        """Join the parts. `scratch` is a folder for whatever shouldn't wait in memory."""


@dataclass(frozen=True)
class Gzipped:
    inner: Format

    def encode(self, texts: Sequence["Text"], docs: Sequence["Doc"]) -> bytes:
        return self.inner.encode(texts, docs)

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            self.inner.write(parts, cast(IO[bytes], packed), scratch)
