"""What the package costs at a program's start. Each measure needs a new process, which runs this module."""

import gc
import json
import os
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path
from statistics import median

import psutil
import spacy
from spacy.tokens import Doc

from benchmarks.timing import seconds, show

# Spelled out, since importing the package here would hide a part of its cost.
COMPONENTS = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")
OURS = [point for point in entry_points(group="spacy_factories") if point.module.startswith("spacy_verbpred")]
FIRST = "They broke the ice at the party. Into the pot!"
SENTENCES = Path(__file__).with_name("sentences.txt")


def start(repeats: int = 5) -> None:
    runs = [_in_a_new_process("unused") | _in_a_new_process("adding") for _ in range(repeats)]
    typical = {name: median(run[name] for run in runs) for name in runs[0]}
    rows = {
        'installed but unused, against `spacy.blank("en")`': f"{typical['unused']:.1%}",
        "three `add_pipe` calls, against loading `en_core_web_sm`": f"{typical['adding']:.0%}",
        "the same with a first text, which reads the tables": f"{typical['reading']:.0%}",
        "the memory that this takes": f"{typical['megabytes']:.0f} MB",
        "what is left to read during the next 20 sentences": f"{typical['later']:.0%}",
    }
    show({name: {"cost": cost} for name, cost in rows.items()})


def _in_a_new_process(measure: str) -> dict[str, float]:
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
    return json.loads(subprocess.check_output([sys.executable, "-m", __name__, measure], env=environment))


def unused() -> dict[str, float]:
    return {"unused": seconds(lambda: [point.load() for point in OURS]) / seconds(spacy.blank, "en")}


def adding() -> dict[str, float]:
    made = []
    loading = seconds(lambda: made.append(spacy.load("en_core_web_sm")))
    (nlp,) = made
    first, sentences = nlp(FIRST), list(nlp.pipe(SENTENCES.read_text("utf-8").splitlines()))

    def annotate(docs: list[Doc]) -> float:
        return seconds(lambda: [nlp.get_pipe(name)(doc) for doc in docs for name in COMPONENTS])

    before = _megabytes()
    added = seconds(lambda: [nlp.add_pipe(name) for name in COMPONENTS])
    read = annotate([first])
    megabytes = _megabytes() - before
    later = annotate(sentences) - annotate(sentences)  # less the work itself, which the second pass repeats
    shares = {"adding": added, "reading": added + read, "later": later}
    return {name: cost / loading for name, cost in shares.items()} | {"megabytes": megabytes}


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20


if __name__ == "__main__":
    # Other plugins, such as spacy-transformers, would slow the baseline down.
    for other in set(entry_points(group="spacy_factories")) - set(OURS):
        other.load()
    gc.collect()  # or whatever comes next would pay for a scan of all that they imported
    print(json.dumps({"unused": unused, "adding": adding}[sys.argv[1]]()))
