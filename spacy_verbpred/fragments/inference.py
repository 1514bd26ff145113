"""Which script a text is in: a linear model over its words and pairs of words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from math import sqrt
from typing import Any

import numpy as np
from spacy.attrs import IS_PUNCT, IS_SPACE, IS_STOP, NORM
from spacy.tokens import Doc

PAIR, WRAP = 1_000_003, 2**64 - 1
LONGEST = 200  # tokens; a situation shows itself early
STEP = 0.06  # weights are stored as multiples of this, in one byte


def features(doc: Doc, *, function_words_only: bool = False) -> set[int]:
    """Punctuation is left out, because training utterances often have none."""
    tokens = doc.to_array([NORM, IS_PUNCT, IS_SPACE, IS_STOP])[:LONGEST].tolist()
    words = [word for word, mark, space, stop in tokens if (stop if function_words_only else mark == space)]
    return {*words, *[(first * PAIR + second) & WRAP for first, second in pairwise(words)]}


class Classifier:
    def __init__(self, names: Sequence[str], parts: Mapping[str, Any]) -> None:
        self.names, self.parts = names, parts
        self.rows = {feature: row for row, feature in enumerate(parts["features"].tolist())}
        self.weights, self.bias = parts["weights"], parts["bias"]

    def __call__(self, doc: Doc) -> str | None:
        found = features(doc)
        rows = [row for row in map(self.rows.get, found) if row is not None]
        if not rows:
            return None
        # Unknown words count towards the length, so that a text about something else scores low.
        scores = self.weights.take(rows, axis=0).sum(axis=0, dtype=np.int32) * (STEP / sqrt(len(found))) + self.bias
        best = scores.argmax()
        return self.names[best] if scores[best] > 0 else None

    @classmethod
    def train(
        cls,
        examples: Mapping[str, Sequence[set[int]]],
        background: Iterable[set[int]],
        *,
        threshold: float,
        least_weight: float = 0.15,
    ) -> "Classifier":
        """One support vector machine a script, against the others and the `background` texts, which are in none."""
        from scipy import sparse
        from sklearn.svm import LinearSVC

        texts = [*chain.from_iterable(examples.values())]
        labels = np.repeat(np.arange(len(examples)), [len(found) for found in examples.values()])
        counts = Counter(chain.from_iterable(texts))
        known = sorted(feature for feature, count in counts.items() if count > 1 or len(texts) < 2_000)
        columns = {feature: column for column, feature in enumerate(known)}
        texts += [*background, set()]
        cells = [sorted(columns[feature] for feature in found if feature in columns) for found in texts]
        sizes = [len(row) for row in cells]
        values = np.repeat([1 / sqrt(len(found) or 1) for found in texts], sizes)
        indices = np.fromiter(chain.from_iterable(cells), np.int32)
        matrix = sparse.csr_matrix((values, indices, np.cumsum([0, *sizes])), shape=(len(texts), max(len(known), 1)))
        labels = np.pad(labels, (0, len(texts) - len(labels)), constant_values=-1)
        machines = [
            LinearSVC(C=2, dual=True, tol=0.05, max_iter=5_000, random_state=0).fit(matrix, labels == label)
            for label in range(len(examples))
        ]
        weights = np.array([machine.coef_[0][: len(known)] for machine in machines]).T
        weights[abs(weights) < least_weight] = 0
        used = weights.any(axis=1)
        parts = {
            "features": np.array(known, np.uint64)[used],
            "weights": np.ascontiguousarray(np.clip(np.round(weights[used] / STEP), -127, 127), np.int8),
            "bias": np.array([machine.intercept_[0] - threshold for machine in machines]),
        }
        return cls(list(examples), parts)
