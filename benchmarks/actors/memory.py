"""The memory that counting takes, for annotated Docs and for the same Docs ten times over.

python -m benchmarks.actors.memory DOCS.spacy
"""

import tracemalloc
from itertools import chain, repeat
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from benchmarks.timing import show
from spacy_verbpred import actors
from training import steps


def main(docs: Path) -> None:
    read = list(DocBin().from_disk(docs).get_docs(Vocab()))
    actors(read[:1])  # loads the tables
    results = {}
    for times in (1, 10):
        tracemalloc.start()
        table = actors(chain.from_iterable(repeat(read, times)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        results[f"{times * sum(map(len, read)):,} tokens"] = {"rows": f"{len(table):,}", "MB": f"{peak / 1e6:.1f}"}
    show(results)


if __name__ == "__main__":
    steps.run(main)
