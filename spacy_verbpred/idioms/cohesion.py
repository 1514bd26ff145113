"""Li and Sporleder's cohesion graph: do an idiom's words tighten or loosen the text around them?"""

import base64
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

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

    def stored(self) -> dict[str, Any]:
        """As `Idiom.graph` reads it. The edges are the upper triangle, row by row."""
        edges = self.related.take(_upper(len(self.nodes))).astype(np.uint8).tobytes()
        return {"nodes": " ".join(self.nodes), "inside": self.inside, "edges": base64.b64encode(edges).decode()}


def cohesion(words: Words, positions: Sequence[int], relatedness: Relatedness, variant: Variant) -> Cohesion:
    forms, known = words.forms, relatedness.known
    own = [position for position in positions if forms[position] in known]
    if not own:
        return Cohesion([], 0, np.zeros((0, 0), np.float32), None)
    around = range(*words.around(min(positions), max(positions) + 1, WINDOW, variant.context))
    nodes = own + [position for position in around if forms[position] in known and position not in positions]
    related = _related([forms[position] for position in nodes], relatedness)
    if variant.prune:
        kept = _unpruned(related, len(own), variant.prune)
        nodes, related = [nodes[node] for node in kept], related[np.ix_(kept, kept)]
    texts = [forms[position] for position in nodes]
    if len(nodes) - len(own) < 2:
        return Cohesion(texts, len(own), related, None)
    places = np.array(nodes) if variant.edge_weights else None
    salience = relatedness.idf(texts) if variant.node_weights else None
    with_idiom, without = (connectivity(related, skip, places, salience) for skip in (0, len(own)))
    return Cohesion(texts, len(own), related, (with_idiom - without) / STEPS)


def _unpruned(related: np.ndarray, inside: int, prune: int) -> np.ndarray:
    """The nodes that are left without the context's weakest. Two of the context stay, for an edge between them."""
    strengths = related[inside:].sum(axis=1)
    weakest = np.argsort(strengths, kind="stable")[: min(prune, max(0, len(strengths) - 2))]
    return np.delete(np.arange(len(related)), weakest + inside)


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
    """In whole steps, and without loops."""
    related = relatedness(texts)
    related *= STEPS
    np.fill_diagonal(related, 0)
    return np.rint(related, out=related)


@cache
def _upper(size: int) -> np.ndarray:
    return np.flatnonzero(np.triu(np.ones((size, size), bool), 1)).astype(np.int32)
