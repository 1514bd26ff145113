"""Tables on disk: a zip of NumPy arrays, JSON values and raw bytes, with a card that says what they are."""

import gzip
import hashlib
import io
import json
import mmap
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from isal import igzip, isal_zlib  # inflates twice as fast as zlib

from ..errors import TableError
from ..files.atomic import replacing

FORMAT = 3
SHIPPED = Path(__file__).parents[1] / "tables"
CARD = "card.json"
# Real tables expand less than tenfold. One that passes both of these is refused before it fills the memory.
MOST_GROWTH, ALWAYS_FITS = 100, 64 << 20
_BLOCK = 1 << 20
_UNPACKING: tuple[Any, ...] = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, isal_zlib.error, EOFError)
_DAMAGE = (*_UNPACKING, KeyError, RuntimeError, TypeError, ValueError)


class Table:
    """Named parts, decoded on each access, and a card with their kind, format and fingerprint."""

    def __init__(self, data: "bytes | _Installed", *, kind: str, origin: str = "The saved table") -> None:
        self._data, self._origin = data, origin
        try:
            file: Any = data if isinstance(data, _Installed) else io.BytesIO(data)
            self._archive = archive = zipfile.ZipFile(file)
            _check_growth(sum(member.file_size for member in archive.infolist()), len(data))
            self.card: dict[str, Any] = json.loads(b"".join(self._blocks(CARD)))
            self._files = {name.rsplit(".", 2)[0]: name for name in archive.namelist() if name != CARD}
            self.fingerprint: str = self.card["fingerprint"] if isinstance(data, _Installed) else self._measured()
            self.format: int = self.card["format"]
            newer, found = self.format > FORMAT, self.card["kind"]
        except _DAMAGE as error:
            raise self._damaged(error) from error
        if newer:
            raise TableError(
                f"{origin} has format {self.format}, which is newer than this release reads ({FORMAT}). "
                "Upgrade spacy-verbpred."
            )
        if found != kind:
            raise TableError(f"{origin} is a table of kind {found!r}, where one of kind {kind!r} is needed.")
        if self.fingerprint != self.card.get("fingerprint"):
            raise TableError(f"{origin} is damaged: it doesn't match its card's fingerprint. Copy or build it again.")

    @classmethod
    def build(cls, parts: Mapping[str, Any], *, kind: str, **card: Any) -> "Table":
        """Pack arrays, JSON values and bytes. `card` takes `sources` (with licences), `settings` and `counts`."""
        stored = dict(_encode(name, part) for name, part in parts.items())
        fingerprint = _fingerprint({name: [content] for name, content in stored.items()})
        card = {"kind": kind, "format": FORMAT, "fingerprint": fingerprint, **card}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            # A bare ZipInfo has a fixed date, so equal builds give equal bytes.
            archive.writestr(zipfile.ZipInfo(CARD), json.dumps(card, indent=2))
            for name, content in stored.items():
                archive.writestr(zipfile.ZipInfo(name), content)
        return cls(buffer.getvalue(), kind=kind)

    @classmethod
    def read(cls, path: str | Path, *, kind: str) -> "Table":
        return cls(read_file(path), kind=kind, origin=f"The table {path}")

    @cached_property
    def data(self) -> bytes:
        """The whole file."""
        return bytes(self._data)

    def write(self, path: str | Path) -> None:
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Table, kind=self.card["kind"]), (self.data,)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Any:
        try:
            file = self._files[name]
            if file.endswith(".raw"):
                return self._archive.read(file)
            with _Inflating(self._archive.open(file), self._archive.getinfo(file).file_size) as part:
                return np.lib.format.read_array(part, allow_pickle=False) if ".npy." in file else json.load(part)
        except _DAMAGE as error:
            raise self._damaged(f"its part {name!r}: {error}") from error

    def parts(self) -> dict[str, Any]:
        return {name: self[name] for name in self._files}

    def _measured(self) -> str:
        return _fingerprint({file: self._blocks(file) for file in self._files.values()})

    def _blocks(self, file: str) -> Iterator[bytes]:
        with self._archive.open(file) as member:
            yield from iter(partial(member.read, _BLOCK), b"")

    def _damaged(self, cause: object) -> TableError:
        return TableError(f"{self._origin} is damaged, or is not a table ({cause}). Copy or build it again.")


class _Installed(mmap.mmap):
    """A file of the package, which is not hashed: only the parts in use are read, each against its checksum."""

    def seekable(self) -> bool:
        return True  # zipfile asks, and before Python 3.13 an mmap doesn't say


class _Inflating(igzip.GzipFile):
    """Refuses a part that expands hugely, before it has."""

    def __init__(self, member: IO[bytes], stored: int) -> None:
        super().__init__(fileobj=member, mode="rb")
        self._stored = stored

    def read(self, size: int | None = -1) -> bytes:
        too_much = _most(self._stored) + 1
        block = super().read(too_much if size is None or size < 0 else min(size, too_much))
        _check_growth(self.tell(), self._stored)
        return block


@cache
def installed(path: Path, kind: str) -> Table:
    """One of the package's own tables."""
    try:
        with path.open("rb") as file:
            data = _Installed(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError) as error:
        raise TableError(f"Can't read the table {path} ({error}). Install spacy-verbpred again.") from error
    return Table(data, kind=kind, origin=f"The table {path}")


def read_file(path: str | Path) -> bytes:
    try:
        return Path(path).expanduser().read_bytes()
    except OSError as error:
        raise TableError(f"Can't read the table {path}: {error.strerror}. Name a built .zip file.") from error


def _most(stored: int) -> int:
    return max(ALWAYS_FITS, MOST_GROWTH * stored)


def _check_growth(expanded: int, stored: int) -> None:
    if expanded > _most(stored):
        raise ValueError(f"it expands to more than {MOST_GROWTH} times its size")


def _encode(name: str, part: Any) -> tuple[str, bytes]:
    """Each part is compressed by itself, so that checking a table doesn't have to inflate it.

    Bytes stay as they are: a network's weights would shrink little, and take longer to inflate than to load.
    """
    if isinstance(part, bytes):
        return f"{name}.bytes.raw", part
    if not isinstance(part, np.ndarray):
        text = json.dumps(part, separators=(",", ":"), allow_nan=False)
        return f"{name}.json.gz", gzip.compress(text.encode(), mtime=0)
    buffer = io.BytesIO()
    np.save(buffer, part, allow_pickle=False)
    return f"{name}.npy.gz", gzip.compress(buffer.getvalue(), mtime=0)


def _fingerprint(stored: Mapping[str, Iterable[bytes]]) -> str:
    digest = hashlib.sha256()
    for name in sorted(stored):
        digest.update(name.encode())
        for block in stored[name]:
            digest.update(block)
    return digest.hexdigest()[:16]
