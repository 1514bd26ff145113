"""Normalised cuts of a graph whose edges may be negative (Yu and Shi 2003; Sedoc et al. 2016)."""

import numpy as np
import scipy.linalg
from scipy.sparse.linalg import eigsh
from sklearn.cluster._spectral import discretize  # the public functions refuse a signed graph's eigenvectors
from sklearn.utils.extmath import randomized_svd

EXACT = 2000  # nodes, up to which exact eigenvectors are the faster


def cut(weights: np.ndarray, k: int, seed: int, *, weakest: float = -1) -> np.ndarray:
    """Labels from the k lowest eigenvectors of D^-½(D - W)D^-½ with D = diag(Σ|W|), discretised.

    In a small graph, eigenvectors are left out whose eigenvalue is above 1 - `weakest`.
    """
    n = weights.shape[0]
    if k <= 1 or k >= n:
        return np.arange(n) if k >= n else np.zeros(n, dtype=int)
    scale = 1 / np.sqrt(abs(weights).sum(axis=1).clip(min=1e-12))
    # The lowest of the Laplacian are the highest of the normalised weights.
    normalised = weights * scale * scale[:, None]
    if n <= EXACT:
        values, vectors = scipy.linalg.eigh(normalised, subset_by_index=[n - k, n - 1])
        vectors = vectors[:, values >= weakest]
    else:
        # The power method finds those of greatest magnitude, so we lift the negative ones to zero.
        lowest = eigsh(normalised, 1, which="SA", tol=1e-2, v0=np.ones(n), return_eigenvectors=False)[0]
        normalised[np.diag_indices(n)] -= min(lowest, 0)
        vectors = randomized_svd(normalised, k, n_oversamples=k // 4, n_iter=10, random_state=seed)[0]
    # A node of a component that no chosen eigenvector touches would have no direction.
    vectors = vectors + np.random.default_rng(seed).normal(scale=1e-9, size=vectors.shape)
    return np.unique(discretize(vectors, random_state=seed), return_inverse=True)[1]
