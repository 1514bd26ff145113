"""Shrink exact counts to a vector a word, whose products come close to the exact relatedness."""

from pathlib import Path

import numpy as np
from scipy.linalg import eigh
from tqdm import tqdm

from spacy_verbpred.errors import TableError
from spacy_verbpred.idioms.relatedness import KIND, Exact, ngd_relatedness, quantize
from spacy_verbpred.storage.table import Table
from training.steps import run

LANDMARKS = 5000
BLOCK = 1000


def factorize(exact: Exact, words: int, width: int) -> np.ndarray:
    """Take the leading eigenvectors among the commonest words, and place each other word by its ties to those."""
    count = min(words, LANDMARKS)
    landmarks, frequencies = exact.passages[1 : count + 1].T.tocsr(), exact.frequencies
    related = np.zeros((words + 1, count), np.float32)
    for start in tqdm(range(1, words + 1, BLOCK), desc="Relating"):
        rows = slice(start, min(start + BLOCK, words + 1))
        together = (exact.passages[rows] @ landmarks).toarray()
        related[rows] = ngd_relatedness(together, frequencies[rows], frequencies[1 : count + 1], exact.total)
    among = related[1 : count + 1]
    # A word's relatedness to itself is known to be 1, so no dimension should be spent on it.
    np.fill_diagonal(among, np.sort(among, axis=1)[:, -min(count, 2)])
    values, vectors = eigh(among, subset_by_index=(max(0, count - width), count - 1))
    positive = values > 1e-4
    return related @ (vectors[:, positive] / np.sqrt(values[positive]))


def main(counts: Path, output: Path, words: int = 30_000, width: int = 128) -> None:
    """Keep the WORDS commonest lemmas, with WIDTH numbers each."""
    table = Table.read(counts, kind=KIND)
    if "passages" not in table:
        raise TableError(f"{counts} is compact already. Name the table that the count step wrote.")
    exact = Exact(table)
    words = min(words, len(exact.frequencies) - 1)
    rows = {form: row for form, row in exact.rows.items() if row <= words}
    parts = {
        "forms": list(rows),
        "form_rows": np.array(list(rows.values()), np.int32),
        "frequencies": exact.frequencies[: words + 1],
        **quantize("factors", factorize(exact, words, width)),
    }
    settings = {**table.card["settings"], "words": words, "width": width}
    counted = {**table.card["counts"], "words": words}
    Table.build(parts, kind=KIND, sources=table.card["sources"], settings=settings, counts=counted).write(output)


if __name__ == "__main__":
    run(main)
