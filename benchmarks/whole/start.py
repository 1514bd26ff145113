"""What the package costs at a program's start. Each measure needs a new process, which runs this module."""

import json
import os
import subprocess
import sys
from importlib.metadata import entry_points
from statistics import median

import psutil
import spacy

from benchmarks.timing import seconds, show

# Spelled out, since importing the package here would hide a part of its cost.
COMPONENTS = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")
OURS = [point for point in entry_points(group="spacy_factories") if point.module.startswith("spacy_verbpred")]


def start(repeats: int = 3) -> None:
    runs = [_in_a_new_process("unused") | _in_a_new_process("adding") for _ in range(repeats)]
    typical = {name: median(run[name] for run in runs) for name in runs[0]}
    rows = {
        'installed but unused, against `spacy.blank("en")`': f"{typical['unused']:.1%}",
        "three `add_pipe` calls, against loading `en_core_web_sm`": f"{typical['adding']:.0%}",
        "the same with a first text, which reads the tables": f"{typical['reading']:.0%}",
        "the memory that this takes": f"{typical['megabytes']:.0f} MB",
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
    nlp, text = made[0], "They broke the ice at the party. Into the pot!"
    doc, before = nlp(text), _megabytes()
    added = seconds(lambda: [nlp.add_pipe(name) for name in COMPONENTS])
    read = seconds(lambda: [nlp.get_pipe(name)(doc) for name in COMPONENTS])
    return {"adding": added / loading, "reading": (added + read) / loading, "megabytes": _megabytes() - before}


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20


if __name__ == "__main__":
    # Other plugins, such as spacy-transformers, would slow the baseline down.
    for other in set(entry_points(group="spacy_factories")) - set(OURS):
        other.load()
    print(json.dumps({"unused": unused, "adding": adding}[sys.argv[1]]()))
