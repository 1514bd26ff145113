"""Which script a text is in: a linear model over its words and pairs of words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import sqrt
from typing import Any

import numpy as np
from spacy.attrs import IS_PUNCT, IS_SPACE, IS_STOP, NORM
from spacy.tokens import Doc

from ..storage.table import Table

COLUMNS = [NORM, IS_PUNCT, IS_SPACE, IS_STOP]
PAIR, WRAP = 1_000_003, 2**64 - 1  # hash two words into one feature
LONGEST = 200  # tokens; a situation shows itself early
LEAST_WEIGHT = 0.15
FEW_TEXTS = 2_000  # among more, a feature must occur twice
STEP = 0.06  # weights are stored as multiples of this, in one byte


def features(doc: Doc, *, function_words_only: bool = False) -> set[int]:
    """Punctuation is left out, because training utterances often have none."""
    tokens = doc.to_array(COLUMNS)[:LONGEST].tolist()
    if function_words_only:
        words = [word for word, _, _, is_stop in tokens if is_stop]
    else:
        words = [word for word, is_mark, is_space, _ in tokens if not (is_mark or is_space)]
    return {*words, *[(first * PAIR + second) & WRAP for first, second in pairwise(words)]}


class Classifier:
    def __init__(self, names: Sequence[str], parts: Table) -> None:
        self.names, self.weights, self.bias = names, parts["weights"], parts["bias"]
        self.rows = dict(zip(parts["features"].tolist(), range(len(self.weights)), strict=True))

    def __call__(self, doc: Doc) -> str | None:
        found = features(doc)
        rows = [row for row in map(self.rows.get, found) if row is not None]
        if not rows:
            return None
        steps = self.weights.take(rows, axis=0).sum(axis=0, dtype=np.int32)
        # Unknown words count towards the length, so that a text about something else scores low.
        scores = steps * (STEP / sqrt(len(found))) + self.bias
        best = scores.argmax()
        return self.names[best] if scores[best] > 0 else None


def train(scripts: Sequence[list[set[int]]], background: Iterable[set[int]], threshold: float) -> dict[str, np.ndarray]:
    """A Classifier's parts, from the features of each script's texts, and of `background` texts that are in none.

    Each script gets a support vector machine against all other texts.
    """
    from sklearn.svm import LinearSVC

    examples, others = list(chain.from_iterable(scripts)), [*background, set()]
    counts = Counter(chain.from_iterable(examples))
    known = sorted(feature for feature, count in counts.items() if count > 1 or len(examples) < FEW_TEXTS)
    matrix = _matrix(examples + others, known)
    labels = np.repeat(np.arange(len(scripts) + 1), [*map(len, scripts), len(others)])
    machines = [
        LinearSVC(C=2, dual=True, tol=0.05, max_iter=5_000, random_state=0).fit(matrix, labels == label)
        for label in range(len(scripts))
    ]
    weights = np.array([machine.coef_[0][: len(known)] for machine in machines]).T
    weights[abs(weights) < LEAST_WEIGHT] = 0
    used = weights.any(axis=1)
    steps = np.round(weights[used] / STEP).clip(-127, 127)
    return {
        "features": np.array(known, np.uint64)[used],
        "weights": np.ascontiguousarray(steps, np.int8),
        "bias": np.array([machine.intercept_[0] - threshold for machine in machines]),
    }


def _matrix(texts: list[set[int]], known: list[int]) -> Any:
    """A sparse row for each text, scaled as in a Classifier."""
    from scipy import sparse

    columns = {feature: column for column, feature in enumerate(known)}
    cells = [sorted(columns[feature] for feature in found if feature in columns) for found in texts]
    sizes = [len(row) for row in cells]
    values = np.repeat([1 / sqrt(len(found) or 1) for found in texts], sizes)
    indices = np.fromiter(chain.from_iterable(cells), np.int32)
    return sparse.csr_matrix((values, indices, np.cumsum([0, *sizes])), shape=(len(texts), max(len(known), 1)))
