"""The model-labelled senses of assets/predicates/senses.txt, and the kinds of event that they name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

ASSETS = Path(__file__).parents[2] / "assets" / "predicates"
POLARITIES = {"+": 1, "-": -1}


class Kind(NamedTuple):
    family: str
    polarity: int


class LabelledSense(NamedTuple):
    verb: str
    kind: str
    ranks: list[int]  # of its synsets among the verb's, from 0; none means all
    rolesets: list[str]  # such as ".01"


def kinds() -> dict[str, Kind]:
    return {
        marked.rstrip("+-"): Kind(family, POLARITIES.get(marked[-1], 0))
        for family, members in _lines("kinds.txt")
        for marked in members.split()
    }


def senses() -> Iterator[LabelledSense]:
    for verb, listed in _lines("senses.txt"):
        for kind, *marks in map(str.split, listed.split(";")):
            ranks = [int(mark) - 1 for mark in marks if mark.isdecimal()]
            yield LabelledSense(verb, kind, ranks, [mark for mark in marks if mark.startswith(".")])


def roleset_synsets(wordnet: Any, rolesets: Collection[str]) -> dict[str, list[tuple[str, str]]]:
    """The verbs and synsets that each roleset may mean. `rolesets` names those of PropBank, such as "give_up.07"."""
    found: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for verb, _, ranks, marks in senses():
        entry = verb.replace(" ", "_")
        synsets = [lemma.synset().name() for lemma in wordnet.lemmas(entry, "v")]
        for mark in marks:
            # PropBank files "look at" under "look".
            roleset = entry + mark if entry + mark in rolesets else verb.partition(" ")[0] + mark
            found[roleset] += [(verb, synsets[rank]) for rank in ranks]
    return dict(found)


def _lines(name: str) -> Iterator[list[str]]:
    lines = (ASSETS / name).read_text(encoding="utf-8").splitlines()
    return (line.split(": ") for line in lines if line and not line.startswith("#"))
