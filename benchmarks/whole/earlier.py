"""The commands and the vectorizer against an earlier revision, as whole processes."""

import os
import subprocess
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from benchmarks.cli.commands import ANNOTATE, python, save
from benchmarks.timing import show

from .texts import FIRST

PROJECT = Path(__file__).parents[2]
VECTORIZE = """
import csv, sys
from spacy_verbpred.features import VerbPredVectorizer
csv.field_size_limit(10**7)
VerbPredVectorizer().fit_transform([row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8"))])
"""


def against_revision(kinds: dict[str, list[str]], revision: str) -> None:
    """`actors` stands beside the earlier `annotate`, from whose table users had to count actors themselves."""
    with TemporaryDirectory() as scratch:
        old, source, out = Path(scratch, "old"), Path(scratch, "in.csv"), ("-o", Path(scratch, "out.csv"))
        subprocess.run(["git", "archive", revision, "-o", f"{old}.tar", "spacy_verbpred"], cwd=PROJECT, check=True)
        unpack_archive(f"{old}.tar", old)
        annotate = (*ANNOTATE, source, "--per", "predicate", *out)
        everything = (*ANNOTATE, source, "-o", Path(scratch, "out.jsonl"))
        jobs = {
            "`annotate` per predicate": (annotate, annotate),
            "`annotate` to JSONL": (everything, everything),
            "`actors`": (("-m", "spacy_verbpred", "actors", "--quiet", source, *out), annotate),
            "the vectorizer": (("-c", VECTORIZE, source), ("-c", VECTORIZE, source)),
        }

        def timed(texts: list[str]) -> dict[str, tuple[float, float]]:
            save(texts, source)
            before = {arguments: _seconds(old, arguments) for arguments in {then for _, then in jobs.values()}}
            return {name: (_seconds(PROJECT, now), before[then]) for name, (now, then) in jobs.items()}

        timed([FIRST])  # compiles both
        starts = timed([FIRST])
        rows = {"one sentence": {name: f"{now / then:.2f}" for name, (now, then) in starts.items()}}
        for kind, texts in kinds.items():
            rows[kind] = {
                name: f"{now / then:.2f} ({(now - starts[name][0]) / (then - starts[name][1]):.2f})"
                for name, (now, then) in timed(texts).items()
            }
    print(f"Our time over that of {revision}; in brackets, without the start.\n")
    show(rows)


def _seconds(checkout: Path, arguments: tuple[object, ...]) -> float:
    here = Path.cwd()
    os.chdir(checkout)  # Python imports from its working folder first
    try:
        return python(*arguments).cpu
    finally:
        os.chdir(here)
