"""The words a second of `annotate` on one core: for each output, and for the reading and writing alone."""

import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from spacy_verbpred.cli import app
from spacy_verbpred.cli.annotating import job
from training.steps import run

from ..timing import seconds, show
from ..whole.texts import FIRST, NEWS, texts
from .commands import save

OUTPUTS = ["out.jsonl", "out.csv --per predicate", "out.csv --per idiom", "out.parquet --per word", "out.spacy"]
COPIES = 100


def annotate(source: Path, output: str) -> None:
    name, *options = output.split()
    app(["annotate", str(source), "--quiet", "-o", str(source.with_name(name)), *options], standalone_mode=False)


def main(parsed: Path, data: Path = Path("data"), words: int = 6_000) -> None:
    """With the pipeline loaded, as it is for most of a large file."""
    kinds = texts(parsed, data, words)
    with TemporaryDirectory() as folder:
        source = Path(folder, "in.csv")
        annotate(save([FIRST], source), OUTPUTS[0])
        show(
            {
                output: {
                    kind: f"{words / seconds(annotate, save(some, source), output):,.0f}"
                    for kind, some in kinds.items()
                }
                for output in OUTPUTS
            }
        )

        # What no worker can take over: every shard gets its share of a real output, ready made.
        annotate(save(kinds[NEWS], source), OUTPUTS[0])
        lines = source.with_name(OUTPUTS[0]).read_bytes().splitlines(keepends=True) * COPIES
        packed = cache(lambda size: zlib.compress(b"".join(lines[:size]), 1))
        with patch.object(job, "_encode", lambda settings, form, shard: packed(len(shard))):
            rate = words * COPIES / seconds(annotate, save(kinds[NEWS] * COPIES, source), OUTPUTS[0])
        print(f"\nReading and writing alone: {rate:,.0f} words a second.")
        print(f"JSONL: {sum(map(len, lines)) / COPIES / words:,.0f} bytes a word.")


if __name__ == "__main__":
    run(main)
