"""Where a run keeps its finished shards, and how its output takes its place."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

from filelock import FileLock, Timeout

from ...errors import InputError

STANDARD = Path("-")


def check_output(output: Path, *inputs: Path) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file for the output.")
    if output.exists() and any(file.exists() and output.samefile(file) for file in inputs):
        raise InputError(f"Writing {output} would replace the input. Name another file, outside any input folder.")


@contextmanager
def workplace(output: Path) -> Iterator[tuple[Path, Path]]:
    """A private folder for finished shards, which outlasts a run that stops, and a scratch folder, which doesn't."""
    folder = Path(mkdtemp()) if output == STANDARD else output.with_name(f".{output.name}.parts")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock, scratch, keep = FileLock(folder / "lock", timeout=0), folder / "scratch", output != STANDARD
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"Another run is writing {output}. Wait for it, or name another output.") from error
    try:
        shutil.rmtree(scratch, ignore_errors=True)  # a run that was killed leaves it
        scratch.mkdir()
        yield folder, scratch
        keep = False
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        if keep and any(folder.glob("*.part")):
            print(f"Stopped. Run the command again to go on, or delete {folder}.", file=sys.stderr)
            lock.release()
        else:
            for part in folder.glob("*.part"):
                part.unlink()
            lock.release()
            with suppress(OSError):  # the next run may have begun
                Path(lock.lock_file).unlink(missing_ok=True)
                folder.rmdir()


@contextmanager
def destination(output: Path, scratch: Path) -> Iterator[IO[bytes]]:
    if output == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with scratch.open("wb") as file:
        yield file
    if output.exists():
        shutil.copymode(output, scratch)  # a private file stays private
    scratch.replace(output)
