"""Gold trees in CoNLL-U, with each word's place in its sentence's text."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Word:
    start: int
    end: int
    pos: str
    head: int  # counted from 0; -1 at the root
    relation: str
    edges: list[tuple[int, str]]  # the enhanced ones, or the basic one where the treebank has none
    columns: list[str]


def sentences(path: Path) -> Iterator[tuple[str, list[Word]]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        rows = [line.split("\t") for line in block.split("\n") if line.split("\t")[0].isdigit()]
        text, words = "", []
        joined = _inside_contractions(block)
        for row in rows:
            head = int(row[6]) - 1
            enhanced = [edge.split(":", 1) for edge in row[8].split("|") if ":" in edge]
            edges = [(int(to) - 1, name) for to, name in enhanced if to.isdigit()] or [(head, row[7])]
            words.append(Word(len(text), len(text) + len(row[1]), row[3], head, row[7], edges, row))
            text += row[1] + ("" if "SpaceAfter=No" in row[9] or row[0] in joined else " ")
        yield text.rstrip(), words


def _inside_contractions(block: str) -> set[str]:
    """The numbers of the words that a multiword token, such as "don't", joins to the next."""
    joined: set[str] = set()
    for row in (line.split("\t") for line in block.split("\n") if not line.startswith("#")):
        if "-" in row[0]:
            first, last = map(int, row[0].split("-"))
            joined.update(map(str, range(first, last + ("SpaceAfter=No" in row[9]))))
    return joined
