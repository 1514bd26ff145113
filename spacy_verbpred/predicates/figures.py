"""The paper's two figures: the senses of a verb, and the senses in a cluster, in their first principal components."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .catalogue import Catalogue, Sense

NAMED = 15  # members of a cluster; the rest are small points


def plot_senses(verb: str, catalogue: Catalogue | None = None) -> Figure:
    """Each sense of the verb, with its cluster's label and its commonest typed verb."""
    senses = (catalogue or Catalogue()).senses(verb)
    axes, points = _scatter(senses, f"The senses of “{verb}”", [f"C{i}" for i in range(len(senses))])
    _name(axes, points, ["\n".join([f"{sense.name}: {sense.label}", *sense.typed_verbs[:1]]) for sense in senses])
    return axes.figure  # type: ignore[return-value]


def plot_cluster(cluster: int | str, catalogue: Catalogue | None = None, *, coarse: bool = False) -> Figure:
    """The senses in a cluster, of which the commonest are named."""
    senses = (catalogue or Catalogue()).members(cluster, coarse=coarse)
    label = senses[0].coarse_label if coarse else senses[0].label
    axes, points = _scatter(senses, f"The cluster {label}", ["C0" if i < NAMED else "0.7" for i in range(len(senses))])
    _name(axes, points, [sense.name for sense in senses[:NAMED]])
    return axes.figure  # type: ignore[return-value]


def _scatter(senses: list[Sense], title: str, colours: list[str]) -> tuple[Axes, np.ndarray]:
    vectors = np.array([sense.vector for sense in senses])
    left, spread, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points = np.pad(left * spread, [(0, 0), (0, 2)])[:, :2]  # one or two senses have fewer components
    axes = Figure(figsize=(8, 6), layout="constrained").subplots()
    axes.scatter(
        points[:, 0],
        points[:, 1],
        s=[6 + 3 * np.log1p(sense.count) ** 2 for sense in senses],
        c=colours,
        alpha=0.75,
        linewidths=0,
    )
    axes.set(title=title, xlabel="first principal component", ylabel="second principal component")
    axes.margins(0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return axes, points


def _name(axes: Axes, points: np.ndarray, names: list[str]) -> None:
    """From left to right, names stand above and below their points in turn, so that neighbours don't overlap."""
    for turn, i in enumerate(np.argsort(points[: len(names), 0])):
        offset, side = ((0, 9), "bottom") if turn % 2 else ((0, -9), "top")
        axes.annotate(names[i], points[i], xytext=offset, textcoords="offset points", ha="center", va=side, fontsize=8)
