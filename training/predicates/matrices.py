"""Small helpers for dense and sparse matrices."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd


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


def links(lists: Sequence[Sequence[int]]) -> sp.csr_matrix:
    """The square matrix with a one from each row to those that it lists."""
    return matrix(((i, other, 1) for i, others in enumerate(lists) for other in others), (len(lists), len(lists)))


def one_hot(columns: np.ndarray, width: int) -> sp.csr_matrix:
    """A row for each of these columns, with a one in it. -1 gives an empty row."""
    rows = np.flatnonzero(columns >= 0)
    return sp.csr_matrix((np.ones(len(rows), dtype=np.float32), (rows, columns[rows])), (len(columns), width))


def largest(rows: sp.csr_matrix) -> np.ndarray:
    """The column of each row's greatest entry, or -1 for an empty row. SciPy's argmax takes a row at a time."""
    entries, columns = rows.tocoo(), np.full(rows.shape[0], -1)
    rising = np.argsort(entries.data, kind="stable")
    columns[entries.row[rising]] = entries.col[rising]
    return columns


def dense(view: sp.csr_matrix, dimensions: int) -> np.ndarray:
    """Fewer columns that keep the rows' cosines about as they are."""
    view = normalize(view).astype(np.float32)
    return view @ randomized_svd(view, min(dimensions, *view.shape), n_iter=3, random_state=0)[2].T


def quantised(vectors: np.ndarray) -> np.ndarray:
    """Directions only, in a byte a dimension."""
    return np.round(127 * normalize(vectors, "max")).astype(np.int8)
