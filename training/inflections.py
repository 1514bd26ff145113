"""Build inflections.zip from LemmInflect's dictionary.

The package doesn't call that library itself, because importing it registers Token attributes in the user's program.
"""

import gzip
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from nltk.corpus import wordnet

from spacy_verbpred.language.inflection import ENDINGS, KIND, TAGS, regular
from spacy_verbpred.storage.table import Table

from .nltk_corpora import require
from .steps import run

SOURCES = [
    {
        "source": "LemmInflect, by Brad Jascob, from the SPECIALIST Lexicon of the US National Library of Medicine",
        "licence": "MIT; the Lexicon is free to use with credit",
    },
    {"source": "WordNet 3.0, Princeton University", "licence": "WordNet licence"},
]
# Where the dictionary lacks a form, or lists a rare one first.
CORRECTIONS = {
    "VBD": {"be": "was/were", "bid": "bid/bade", "fit": "fit/fitted", "quit": "quit"},
    "VBN": {"be": "been", "quit": "quit", "spit": "spat/spit", "wake": "woken/waked"},
    "VBG": {"be": "being"},
    "VBZ": {"be": "is"},
    "NNS": {"person": "people/persons"},
}


def main(output: Path) -> None:
    parts: dict[str, Any] = {**{part: [] for part in TAGS}, **{tag: {} for tag in ENDINGS}}
    require("wordnet")
    for lemma, part, *cells in sorted(_dictionary(), key=lambda row: _rarity(row[0], row[1])):
        parts[part].append(lemma)
        for tag, cell in zip(TAGS[part], cells, strict=True):
            listed = CORRECTIONS.get(tag, {}).get(lemma) or cell or (cells[0] if tag == "VBN" else "")
            variants = listed.split("/") if listed else [regular(lemma, tag)]
            if tag == "NNS":  # a mass noun is listed as its own plural
                variants = [form for form in variants if form != lemma] or [lemma, regular(lemma, tag)]
            if variants != [regular(lemma, tag)]:
                parts[tag][lemma] = variants
    counts = {name: len(part) for name, part in parts.items()}
    Table.build(parts, kind=KIND, sources=SOURCES, counts=counts).write(output)


def _rarity(lemma: str, part: str) -> tuple[bool, int, int]:
    """By WordNet's counts of use, then by its senses, so that "developed" is from "develop" and not "develope"."""
    senses = wordnet.lemmas(lemma, part[0])
    is_greek = lemma.endswith("is")  # "bases" are seldom of "basis"
    return is_greek, -sum(sense.count() for sense in senses), -len(senses)


def _dictionary() -> list[list[str]]:
    """Rows of a lemma, its part of speech and its forms."""
    file = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    rows = (line.split(",") for line in gzip.decompress(Path(str(file)).read_bytes()).decode().splitlines())
    return [
        ["be", "verb", "", "", "", ""],
        *(row for row in rows if row[1] in TAGS and row[0].islower() and "-" not in row[0]),
    ]


if __name__ == "__main__":
    run(main)
