"""Whole commands, timed from outside, on one thread each."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import srsly

from training.steps import labelled

ANNOTATE = ("-m", "spacy_verbpred", "annotate", "--quiet")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def python(*arguments: object) -> Cost:
    start = time.perf_counter()
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def tweets(data: Path, count: int) -> list[str]:
    return [row["text"] for row in islice(srsly.read_gzip_jsonl(labelled(data, "tasks/sentiment.jsonl.gz")), count)]


def save(texts: Iterable[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    return path
