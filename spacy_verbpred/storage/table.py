"""Tables on disk: a zip of NumPy arrays and JSON values, with a card that says what they are."""

import gzip
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TableError
from ..files.atomic import replacing

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "tables"
CARD = "card.json"


class Table:
    """Named parts, decoded on each access, and a card with their kind, format and fingerprint."""

    def __init__(self, data: bytes, *, kind: str, origin: str = "The saved table") -> None:
        self.data = data
        try:
            self._archive = archive = zipfile.ZipFile(io.BytesIO(data))
            self.card: dict[str, Any] = json.loads(archive.read(CARD))
            self._files = {name.rsplit(".", 2)[0]: name for name in archive.namelist() if name != CARD}
            stored = {name: archive.read(name) for name in self._files.values()}
            newer, found = self.card["format"] > FORMAT, self.card["kind"]
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise TableError(f"{origin} is damaged, or is not a table ({error}). Copy or build it again.") from error
        if newer:
            raise TableError(
                f"{origin} has format {self.card['format']}, which is newer than this release reads ({FORMAT}). "
                "Upgrade spacy-verbpred."
            )
        if found != kind:
            raise TableError(f"{origin} is a table of kind {found!r}, where one of kind {kind!r} is needed.")
        self.fingerprint = _fingerprint(stored)
        if self.fingerprint != self.card.get("fingerprint"):
            raise TableError(f"{origin} is damaged: it doesn't match its card's fingerprint. Copy or build it again.")

    @classmethod
    def build(cls, parts: Mapping[str, Any], *, kind: str, **card: Any) -> "Table":
        """Pack arrays and JSON values. `card` takes `sources` (with licences), `settings` and `counts`."""
        stored = dict(_encode(name, part) for name, part in parts.items())
        card = {"kind": kind, "format": FORMAT, "fingerprint": _fingerprint(stored), **card}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            # A bare ZipInfo has a fixed date, so equal builds give equal bytes.
            archive.writestr(zipfile.ZipInfo(CARD), json.dumps(card, indent=2))
            for name, content in stored.items():
                archive.writestr(zipfile.ZipInfo(name), content)
        return cls(buffer.getvalue(), kind=kind)

    @classmethod
    def read(cls, path: str | Path, *, kind: str) -> "Table":
        try:
            data = Path(path).expanduser().read_bytes()
        except OSError as error:
            raise TableError(f"Can't read the table {path}: {error.strerror}. Name a built .zip file.") from error
        return cls(data, kind=kind, origin=f"The table {path}")

    def write(self, path: str | Path) -> None:
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Table, kind=self.card["kind"]), (self.data,)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Any:
        content = gzip.decompress(self._archive.read(self._files[name]))
        if self._files[name].endswith(".npy.gz"):
            return np.load(io.BytesIO(content), allow_pickle=False)
        return json.loads(content)

    def parts(self) -> dict[str, Any]:
        return {name: self[name] for name in self._files}


def _encode(name: str, part: Any) -> tuple[str, bytes]:
    """Each part is compressed by itself, so that checking a table doesn't have to inflate it."""
    if not isinstance(part, np.ndarray):
        text = json.dumps(part, separators=(",", ":"), allow_nan=False)
        return f"{name}.json.gz", gzip.compress(text.encode(), mtime=0)
    buffer = io.BytesIO()
    np.save(buffer, part, allow_pickle=False)
    return f"{name}.npy.gz", gzip.compress(buffer.getvalue(), mtime=0)


def _fingerprint(stored: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(stored):
        digest.update(name.encode())
        digest.update(stored[name])
    return digest.hexdigest()[:16]
