"""What `annotate` costs beside a bare `nlp.pipe` loop with the same components, and `--help` beside `import spacy`."""

import csv
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from spacy_verbpred.cli import app
from spacy_verbpred.cli.annotating.pipeline import pipeline
from spacy_verbpred.cli.annotating.settings import COMPONENTS, Settings
from training.parsed import read_shard, shards
from training.steps import run

from .commands import ANNOTATE, python, save, tweets

OUTPUTS = ["out.jsonl", "out.csv", "out.csv --per predicate", "out.parquet --per word", "out.spacy"]
BARE = f"""
import csv, sys, spacy
nlp = spacy.load("en_core_web_sm")
for name in {COMPONENTS}:
    nlp.add_pipe(name)
for doc in nlp.pipe(row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8", newline=""))):
    pass
"""


def main(parsed: Path, data: Path = Path("data"), words: int = 6_000, repeats: int = 5) -> None:
    pairs = [(python("-m", "spacy_verbpred", "--help").cpu, python("-c", "import spacy").cpu) for _ in range(repeats)]
    helping, importing = map(median, zip(*pairs, strict=True))
    print(f"--help: {helping:.2f} s, {helping / importing:.0%} of import spacy")
    docs = (doc for shard in shards(parsed) for doc in read_shard(shard))
    news = (doc.text for doc in docs if doc.user_data.get("source") == "oanc_slate")
    with TemporaryDirectory() as folder:
        for kind, texts in {"tweets": iter(tweets(data, words)), "news": news}.items():
            taken, count = [], 0
            while count < words:
                taken.append(next(texts))
                count += len(taken[-1].split())
            source = save(taken, Path(folder, f"{kind}.csv"))
            bare, whole = python("-c", BARE, source), python(*ANNOTATE, source, "-o", Path(folder, "out.jsonl"))
            print(f"{kind}, {count:,} words. Whole processes: {whole.cpu / bare.cpu:.2f} times the bare loop")
            seconds = _loaded(source, repeats)
            for output in OUTPUTS:
                rate = count * repeats / seconds[output]
                print(f"  loaded, {output}: {seconds[output] / seconds['bare']:.2f} times, {rate:,.0f} words/s")


def _loaded(source: Path, repeats: int) -> dict[str, float]:
    """Without the start, which would hide the difference on a short file. The runs take turns."""
    seconds: dict[str, float] = defaultdict(float)
    for output in ["warm up", *["bare", *OUTPUTS] * repeats]:
        start = time.process_time()
        if output in OUTPUTS:
            name, *options = output.split()
            app(["annotate", str(source), "-q", "-o", str(source.with_name(name)), *options], standalone_mode=False)
        else:
            with source.open(encoding="utf-8", newline="") as file:
                for _ in pipeline(Settings()).pipe(row["text"] for row in csv.DictReader(file)):
                    pass
        seconds[output] += time.process_time() - start
    return seconds


if __name__ == "__main__":
    run(main)
