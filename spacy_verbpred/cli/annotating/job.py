"""One run: read, annotate the shards that an earlier run didn't finish, and write all or nothing."""

import hashlib
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO, Any

from tqdm import tqdm

from ...errors import InputError
from ...files.atomic import replacing
from ...files.reading import files_in
from ...files.writing.format import Format
from ...shards import map_shards
from .settings import Settings
from .texts import Source, Spool, Text

STANDARD = Path("-")


def run(
    source: Source,
    settings: Settings,
    make_format: Callable[[Spool], Format],
    output: Path,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    quiet: bool = False,
) -> int:
    """Write `output`, and return the number of texts."""
    check_output(output, *files_in(source.path), *(Path(name) for name in (settings.scripts, settings.table) if name))
    # A log file gets a line now and then, where a terminal gets a moving bar.
    bar = partial(tqdm, unit=" texts", disable=quiet, mininterval=0.2 if sys.stderr.isatty() else 10)
    with _workplace(output) as folder, TemporaryDirectory(prefix="run-", dir=folder) as scratch:
        spool = Spool(bar(iter(source), "Reading", delay=1, leave=False), Path(scratch, "input"))
        form = make_format(spool)
        stamp = settings.stamp() + repr(form)
        paths = [
            folder / f"{hashlib.sha256(repr((stamp, _content(shard))).encode()).hexdigest()}.part" for shard in spool
        ]
        done = set(filter(_is_whole, paths))
        sizes = [len(shard) for shard in spool]
        resumed = sum(size for size, path in zip(sizes, paths, strict=True) if path in done)
        if resumed and not quiet:
            print(f"Resuming: {resumed:,} of {spool.rows:,} texts are done.", file=sys.stderr)
        todo = (shard for shard, path in zip(spool, paths, strict=True) if path not in done)
        results = map_shards(partial(_encode, settings, form), todo, jobs=jobs, scheduler=scheduler)

        def parts(progress: tqdm) -> Iterator[bytes]:
            for path, size in zip(paths, sizes, strict=True):
                if path not in done:
                    with replacing(path) as part:
                        part.write_bytes(next(results))
                    progress.update(size)
                yield zlib.decompress(path.read_bytes())

        with (
            closing(results),
            _destination(output, Path(scratch, "output")) as file,
            bar(desc="Annotating", total=spool.rows, initial=resumed) as progress,
        ):
            form.write(parts(progress), file, Path(scratch))
    return spool.rows


def check_output(output: Path, *inputs: Path) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file for the output.")
    if output.exists() and any(file.exists() and output.samefile(file) for file in inputs):
        raise InputError(f"Writing {output} would replace the input. Name another file, outside any input folder.")


def _encode(settings: Settings, form: Format, shard: list[Text]) -> bytes:
    from .pipeline import annotate

    return zlib.compress(form.encode(shard, annotate(shard, settings)), 1)


def _content(shard: list[Text]) -> list[Any]:
    return [text._replace(where="") for text in shard]


def _is_whole(part: Path) -> bool:
    try:
        zlib.decompress(part.read_bytes())
    except (OSError, zlib.error):
        return False
    return True


@contextmanager
def _workplace(output: Path) -> Iterator[Path]:
    """A private folder for finished shards, which outlasts a run that stops."""
    folder = Path(mkdtemp()) if output == STANDARD else output.with_name(f".{output.name}.parts")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    keep = output != STANDARD
    try:
        yield folder
        keep = False
    finally:
        if keep and any(folder.iterdir()):
            print(f"Stopped. Run the command again to go on, or delete {folder}.", file=sys.stderr)
        else:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _destination(output: Path, scratch: Path) -> Iterator[IO[bytes]]:
    if output == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with scratch.open("wb") as file:
        yield file
    if output.exists():
        shutil.copymode(output, scratch)  # a private file stays private
    scratch.replace(output)
