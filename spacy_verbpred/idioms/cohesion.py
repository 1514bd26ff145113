"""Li and Sporleder's cohesion graph: do an idiom's words tighten or loosen the text around them?"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from .idiom import STEPS
from .relatedness import Relatedness
from .words import Words

CONTEXTS = ("wide", "paragraph", "sentence")
# The words on each side that are looked at: about two and a half sentences.
WINDOW = 60
TIES = 5


class Variant(NamedTuple):
    context: str = "wide"
    prune: int = 0
    edge_weights: bool = False
    node_weights: bool = False


class Cohesion(NamedTuple):
    """A graph whose first `inside` nodes are the idiom's words. `delta` is None where it can't be computed."""

    nodes: list[str]
    inside: int
    related: np.ndarray
    delta: float | None

    def ties(self) -> list[str]:
        """The context words most related to the idiom's, strongest first."""
        if not self.inside:
            return []
        strengths = self.related[: self.inside, self.inside :].max(axis=0).tolist()
        strength_of = dict(zip(self.nodes[self.inside :], strengths, strict=True))
        ranked = sorted(strength_of, key=strength_of.__getitem__, reverse=True)
        return [word for word in ranked[:TIES] if strength_of[word]]

    def edges(self) -> bytes:
        """The upper triangle, row by row."""
        return self.related.take(_upper(len(self.nodes))).astype(np.uint8).tobytes()


def cohesion(words: Words, positions: Sequence[int], relatedness: Relatedness, variant: Variant) -> Cohesion:
    forms = words.forms
    start, end = words.around(min(positions), max(positions) + 1, WINDOW, variant.context)
    known = relatedness.known
    inside = [position for position in positions if forms[position] in known]
    nodes = inside + [p for p in range(start, end) if forms[p] in known and p not in positions]
    texts = [forms[position] for position in nodes]
    if not inside or len(nodes) == len(inside):
        return Cohesion(texts[: len(inside)], len(inside), _related(texts[: len(inside)], relatedness), None)
    related = _related(texts, relatedness)
    if variant.prune:
        strengths = related[len(inside) :].sum(axis=1)
        weakest = np.argsort(strengths, kind="stable")[: min(variant.prune, max(0, len(strengths) - 2))]
        kept = np.delete(np.arange(len(nodes)), weakest + len(inside))
        nodes, texts, related = [nodes[k] for k in kept], [texts[k] for k in kept], related[np.ix_(kept, kept)]
    delta = None
    if len(nodes) - len(inside) > 1:
        places = np.array(nodes) if variant.edge_weights else None
        salience = relatedness.idf(texts) if variant.node_weights else None
        delta = (
            connectivity(related, 0, places, salience) - connectivity(related, len(inside), places, salience)
        ) / STEPS
    return Cohesion(texts, len(inside), related, delta)


def connectivity(related: np.ndarray, skip: int, places: np.ndarray | None, salience: np.ndarray | None) -> float:
    """c(G) without the first `skip` nodes: the mean edge, weighted by inverse distance and by salience if given."""
    related = related[skip:, skip:]
    if places is None and salience is None:
        return float(related.sum()) / (len(related) * (len(related) - 1))
    weights = 1 - np.eye(len(related))
    if places is not None:
        weights /= np.maximum(np.abs(places[skip:, None] - places[skip:]), 1)
    strengths = np.average(related, weights=weights, axis=1)
    return float(np.average(strengths, weights=None if salience is None else salience[skip:] + 1e-9))


def _related(texts: list[str], relatedness: Relatedness) -> np.ndarray:
    if not texts:
        return np.zeros((0, 0), np.float32)
    related = relatedness(texts)
    related *= STEPS
    related.flat[:: len(texts) + 1] = 0
    return np.rint(related, out=related)


@cache
def _upper(size: int) -> np.ndarray:
    return np.flatnonzero(np.triu(np.ones((size, size), bool), 1)).astype(np.int32)
