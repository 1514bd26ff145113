"""One run: read, annotate the shards that an earlier run didn't finish, and write all or nothing."""

import hashlib
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Protocol

from tqdm import tqdm

from ...files.atomic import replacing
from ...files.reading import files_in
from ...shards import map_shards
from .settings import Settings
from .texts import Source, Spool, Text
from .workplace import STANDARD, check_output, destination, workplace

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Format(Protocol):
    """What a command makes of the Docs. It travels to the workers, and its `repr` tells if earlier parts will do."""

    def encode(self, texts: Sequence[Text], docs: Sequence["Doc"]) -> bytes:
        """A shard's part of the result, made where it was annotated."""

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        """Join the parts. `scratch` is a folder for whatever shouldn't wait in memory."""


def run(
    source: Source,
    settings: Settings,
    make_format: Callable[[Spool], Format],
    output: Path,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    quiet: bool = False,
) -> None:
    check_output(output, *files_in(source.path), *(Path(name) for name in (settings.scripts, settings.table) if name))
    # A log file gets a line now and then, where a terminal gets a moving bar.
    hidden = quiet or (output == STANDARD and sys.stdout.isatty())  # it would break into the output's lines
    bar = partial(tqdm, unit=" texts", disable=hidden, mininterval=0.2 if sys.stderr.isatty() else 10)
    with workplace(output) as (folder, scratch):
        spool = Spool(bar(iter(source), "Reading", delay=1, leave=False), scratch / "input")
        for name in ("script", "story", "conversation"):
            spool.require(getattr(source, f"{name}_column"), f"--{name}-column")
        form = make_format(spool)
        stamp = settings.stamp() + repr(form)
        paths = [folder / _part_name(stamp, shard) for shard in spool]
        done = set(filter(_is_whole, paths))
        resumed = sum(size for size, path in zip(spool.sizes, paths, strict=True) if path in done)
        if resumed and not quiet:
            print(f"Resuming: {resumed:,} of {sum(spool.sizes):,} texts are done.", file=sys.stderr)
        todo = (shard for shard, path in zip(spool, paths, strict=True) if path not in done)
        results = map_shards(partial(_encode, settings, form), todo, jobs=jobs, scheduler=scheduler)

        def parts(progress: tqdm) -> Iterator[bytes]:
            for path, size in zip(paths, spool.sizes, strict=True):
                if path not in done:
                    with replacing(path) as part:
                        part.write_bytes(next(results))
                    progress.update(size)
                yield zlib.decompress(path.read_bytes())

        with (
            closing(results),
            destination(output, scratch / "output") as file,
            bar(desc="Annotating", total=sum(spool.sizes), initial=resumed) as progress,
        ):
            form.write(parts(progress), file, scratch)


def _encode(settings: Settings, form: Format, shard: list[Text]) -> bytes:
    from .pipeline import annotate

    return zlib.compress(form.encode(shard, annotate(shard, settings)), 1)


def _part_name(stamp: str, shard: list[Text]) -> str:
    content = [text._replace(where="") for text in shard]
    return f"{hashlib.sha256(repr((stamp, content)).encode()).hexdigest()}.part"


def _is_whole(part: Path) -> bool:
    try:
        zlib.decompress(part.read_bytes())
    except (OSError, zlib.error):
        return False
    return True
