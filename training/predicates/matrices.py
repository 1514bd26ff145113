"""Small helpers for dense and sparse matrices."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import scipy.sparse as sp


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors of length one, or zero."""
    vectors = np.asarray(vectors, dtype=np.float32)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)


def matrix(entries: Iterable[tuple[Any, Any, Any]], shape: tuple[int, int]) -> sp.csr_matrix:
    rows, columns, values = np.array(list(entries), dtype=float).reshape(-1, 3).T
    return sp.csr_matrix((values, (rows.astype(int), columns.astype(int))), shape, dtype=np.float32)


def summing(groups: np.ndarray, weights: np.ndarray | float = 1) -> sp.csr_matrix:
    """The matrix that adds up weighted rows by their groups."""
    values = np.broadcast_to(weights, len(groups)).astype(np.float32)
    return sp.csr_matrix((values, (groups, np.arange(len(groups)))))


def links(synsets: list[dict[str, Any]], relation: str) -> sp.csr_matrix:
    entries = ((i, other, 1) for i, synset in enumerate(synsets) for other in synset[relation])
    return matrix(entries, (len(synsets), len(synsets)))
