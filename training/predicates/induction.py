"""Algorithm 1: cluster each verb's typed verbs into its senses."""

from collections.abc import Mapping, Sized

import numpy as np
import pandas as pd
from tqdm import tqdm

from .matrices import summing, unit
from .recipe import Recipe
from .spectral import cut

MAX_NODES = 200  # so many of a verb's typed verbs are clustered, and the rest join the nearest sense
MIN_SEEN = 5  # for a sense to stand apart from a commoner one
DEFAULT_SENSES = 2
WEAKEST = 0.3  # eigenvectors below this are noise, which would scatter a small sense among large ones


def induce(
    typed: pd.DataFrame, vectors: np.ndarray, wordnet: Mapping[str, Sized], recipe: Recipe, seed: int
) -> np.ndarray:
    """The sense of each of these typed verbs, or -1 where it has no vector. WordNet bounds a verb's number of them."""
    senses, count = np.full(len(typed), -1), 0
    groups = typed.groupby(["verb", typed.preposition if recipe.by_preposition else typed.verb]).indices
    for (verb, _), rows in tqdm(groups.items(), "senses", unit="verb"):
        rows = rows[vectors[rows].any(axis=1)]
        if len(rows):
            k = len(wordnet.get(verb, ())) or DEFAULT_SENSES
            labels = split(unit(vectors[rows]), typed.seen.to_numpy()[rows], k, recipe, seed)
            senses[rows] = count + np.unique(labels, return_inverse=True)[1]
            count = senses[rows].max() + 1
    return senses


def split(vectors: np.ndarray, counts: np.ndarray, k: int, recipe: Recipe, seed: int) -> np.ndarray:
    """At most k senses, by a normalised cut of cosine similarity. Those that aren't distinct then merge."""
    nodes, merging = np.argsort(-counts, kind="stable")[:MAX_NODES], recipe.distinct < 1
    similarity = (vectors[nodes] @ vectors[nodes].T).clip(min=0).astype(float)
    if merging and similarity.min() > recipe.distinct:
        return np.zeros(len(vectors), dtype=int)
    cuts = cut(similarity**recipe.sharpness, k, seed, weakest=WEAKEST if merging else -1)
    centroids = unit(summing(cuts) @ vectors[nodes])
    labels = (vectors @ centroids.T).argmax(axis=1)
    labels[nodes] = cuts
    return _merged(centroids, np.bincount(labels, counts), recipe.distinct)[labels] if merging else labels


def _merged(centroids: np.ndarray, seen: np.ndarray, distinct: float) -> np.ndarray:
    commonest, *others = np.argsort(-seen, kind="stable")
    kept = [commonest]
    for label in others:
        if seen[label] >= MIN_SEEN and (centroids[kept] @ centroids[label]).max() < distinct:
            kept.append(label)
    # One that is too rare, and like no other, falls to the commonest.
    cosines = centroids @ centroids[kept].T
    return np.where(cosines.max(axis=1) < distinct, 0, cosines.argmax(axis=1))
