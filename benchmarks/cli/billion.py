"""Each sharded step's rate on one core, and what a billion words would take at it."""

import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from spacy_verbpred.cli.annotating import job
from spacy_verbpred.cli.annotating.outputs import Lines
from spacy_verbpred.cli.annotating.pipeline import pipeline
from spacy_verbpred.cli.annotating.settings import Settings
from spacy_verbpred.cli.annotating.texts import Source
from training import parse
from training.fragments.corpus_messages import shard_messages
from training.idioms.count import count_shard
from training.parsed import read_shard, shards
from training.predicates.kernels import extracted
from training.predicates.lexicon import SHIPPED as VERB_LEXICON
from training.steps import run

from .commands import save

COPIES = 100


def show(step: str, words: int, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    rate = words / (time.process_time() - start)
    print(f"{step:<34} {rate:>11,.0f} words/s {1e9 / rate / 3600:>7.2f} core-hours a billion")


def main(parsed: Path, lexicon: Path = VERB_LEXICON, words: int = 25_000) -> None:
    shard = shards(parsed)[0]
    texts = [doc.text for doc in read_shard(shard)]
    in_shard, sample, count = sum(len(text.split()) for text in texts), [], 0
    while texts and count < words:
        sample.append(texts.pop())
        count += len(sample[-1].split())
    with TemporaryDirectory() as name:
        folder = Path(name)
        output = folder / "out.jsonl"
        source, lines_of = Source(save(sample, folder / "in.csv")), partial(Lines.of, output=output)
        annotate = partial(job.run, source, Settings(), lines_of, output, quiet=True)
        pipeline(Settings())("Tables are read on first use, to break the ice.")
        show("annotate", count, annotate)
        print(f"{'':<34} {output.stat().st_size / count:>11,.0f} GB of JSONL a billion")

        # What no worker can take over: every shard gets its share of the output above, ready made.
        lines = output.read_bytes().splitlines(keepends=True)
        save(sample * COPIES, folder / "in.csv")
        packed = [zlib.compress(b"".join(lines[:size]), 1) for size in range(len(lines) + 1)]
        with patch.object(job, "_encode", lambda settings, form, part: packed[min(len(part), len(lines))]):
            show("annotate: reading and writing", count * COPIES, annotate)

        pipeline(Settings(components=()))
        show("build: parse", count, partial(parse.parse, sample, Settings(components=()), folder))
        show("build: kernels", in_shard, partial(extracted, shard, lexicon=lexicon, extra={}, folder=folder))
        show("build: idiom-counts", in_shard, partial(count_shard, shard, length=300, cache=folder))
        show("build: general", in_shard, partial(shard_messages, shard, folder))


if __name__ == "__main__":
    run(main)
