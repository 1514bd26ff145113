"""Finding and opening what a path names: a file, a folder's files, or standard input."""

import gzip
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from ...errors import InputError
from .packing import check_unpacked, most_unpacked

FORMATS = {
    **dict.fromkeys(["txt", "text", "md"], "text"),
    **dict.fromkeys(["csv", "tsv", "tab"], "delimited"),
    **dict.fromkeys(["jsonl", "ndjson", "json"], "json"),
    **dict.fromkeys(["xlsx", "xlsm"], "excel"),
    "parquet": "parquet",
    "spacy": "docs",
}
KNOWN = ", ".join(f".{extension}" for extension in FORMATS)


def files_in(path: str | Path) -> list[Path]:
    """The file itself, or a folder's readable files at any depth, in order."""
    path = Path(path).expanduser()
    if not path.is_dir():
        return [path]
    files = [file for file in _visible(path) if extension_of(file) in FORMATS]
    if not files:
        raise InputError(f"The folder {path} holds no file that ends in {KNOWN}.")
    return [file for file in files if extension_of(file) != "json"] or files  # beside texts, JSON describes them


def folder_note(folder: Path, files: list[Path]) -> str:
    """Such as "3 files (left out: .pdf)"."""
    counted = f"{len(files):,} file{'s' * (len(files) > 1)}"
    others = sorted({file.suffix or file.name for file in set(_visible(folder)) - set(files)})
    return f"{counted} (left out: {' '.join(others)})" if others else counted


def _visible(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return [file for file in files if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)]


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def extension_of(file: Path) -> str:
    """Such as "csv" for Posts.CSV.gz."""
    return Path(file.name.lower().removesuffix(".gz")).suffix[1:]


@contextmanager
def opened(file: Path) -> Iterator[IO[bytes]]:
    if str(file) == "-" or file.is_fifo():
        # Finding the encoding reads ahead and goes back, which a pipe can't do.
        with tempfile.TemporaryFile() as copy, sys.stdin.buffer if str(file) == "-" else file.open("rb") as pipe:
            shutil.copyfileobj(pipe, copy)
            copy.seek(0)
            yield copy
    elif file.suffix.lower() == ".gz":
        with gzip.open(file) as unpacked:
            size = file.stat().st_size
            check_unpacked(str(file), size, unpacked.seek(most_unpacked(size)))
            unpacked.seek(0)
            yield cast(IO[bytes], unpacked)
    else:
        with file.open("rb") as stream:
            yield stream
