"""How well the clusters of some uses of verbs agree with their labels. Each takes a row for each use."""

import pandas as pd

HELPERS = ["be", "have", "do"]


def b_cubed(clusters: pd.Series, labels: pd.Series) -> float:
    """The harmonic mean of a use's chances that another of its cluster has its label, and the other way round."""
    cells = pd.DataFrame({"cluster": pd.factorize(clusters)[0], "label": labels}).value_counts()
    precision, recall = (
        (cells**2 / cells.groupby(by).transform("sum")).sum() / cells.sum() for by in cells.index.names
    )
    return float(2 * precision * recall / (precision + recall))


def pairs(uses: pd.DataFrame) -> tuple[float, float]:
    """Of pairs of one `verb`'s uses: those with one `label` kept in one `cluster`, and those with two told apart."""
    uses = uses[~uses.verb.isin(HELPERS)]
    same, different = _pairs(uses, "verb", "label"), _pairs(uses, "verb") - _pairs(uses, "verb", "label")
    kept = _pairs(uses, "verb", "label", "cluster")
    return kept / same, 1 - (_pairs(uses, "verb", "cluster") - kept) / different


def polarity(uses: pd.DataFrame, column: str) -> float:
    """Of the pairs of different verbs that were met in one cluster, those with the same `polarity`."""
    met = uses.dropna(subset=["polarity", column]).drop_duplicates(["verb", column])
    return _pairs(met, column, "polarity") / _pairs(met, column)


def _pairs(uses: pd.DataFrame, *columns: str) -> int:
    sizes = uses.groupby(list(columns), sort=False).size()
    return int((sizes * (sizes - 1) // 2).sum())
