"""The hand-built verb classes."""

import gzip
from collections import defaultdict
from pathlib import Path

from training import steps
from training.predicates import lexicon


def hand_built(data: Path) -> dict[str, dict[str, list[str]]]:
    """Each verb's classes, for Levin and for VerbNet."""
    levin = defaultdict(list)
    with gzip.open(steps.labelled(data, "verbs/levin1993.tsv.gz"), "rt", encoding="utf-8") as file:
        for line in file:
            verb, name = line.rstrip("\n").split("\t")
            levin[verb].append(name)
    return {"Levin": dict(levin), "VerbNet": lexicon.read(lexicon.SHIPPED)["verbnet"]}
