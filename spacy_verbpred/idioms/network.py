"""A small network over cues and numbers that gives the log odds of a literal use."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..storage.table import Table
from .relatedness import Quantized


def pad(rows: Sequence[list[int]]) -> np.ndarray:
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.int32)


def probabilities(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)


class Network:
    """One hidden layer, beside which each cue also votes directly. Rare cues only vote. Cue 0 is padding."""

    def __init__(self, parts: Table | Mapping[str, Any], name: str) -> None:
        self._ids = {cue: index for index, cue in enumerate(parts[f"{name}_cues"], 1)}
        self._votes = parts[f"{name}_votes"]
        self._embedded = Quantized(f"{name}_embedded", parts)
        self._weights = Quantized(f"{name}_weights", parts)[:]
        self._bias, self._output = parts[f"{name}_hidden"]
        self._intercept = parts[f"{name}_intercept"]

    def logits(self, cues: Sequence[Sequence[str]], numbers: np.ndarray) -> np.ndarray:
        ids = pad([list(filter(None, map(self._ids.get, row))) for row in cues])
        # Rare cues share the last row, which is zero.
        embedded = self._embedded[np.minimum(ids, len(self._embedded) - 1)].sum(axis=1)
        hidden = np.maximum(numbers @ self._weights + embedded + self._bias, 0)
        return hidden @ self._output + self._votes.take(ids).sum(axis=1) + self._intercept
