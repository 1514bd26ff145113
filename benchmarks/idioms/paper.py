"""The paper's results table on MAGPIE's dev uses in context, and how close the compact counts come to the exact."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from benchmarks.idioms.common import CACHE, component, dev, gold_span, show
from training.idioms.labelled import CONTEXTS
from training.steps import run

VARIANTS: dict[str, dict[str, Any]] = {
    "CGA": {},
    "CGA para": {"context": "sentence"},
    "CGA prun": {"prune": 3},
    "CGA ew": {"edge_weights": True},
    "CGA nw": {"node_weights": True},
    "CGA ew+nw": {"edge_weights": True, "node_weights": True},
}


def row(literal: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    answers = scores > 0.5
    precision, recall, f, _ = precision_recall_fscore_support(literal, answers, average="binary", zero_division=0)
    accuracy, auc = accuracy_score(literal, answers), roc_auc_score(literal, scores)
    return {"Acc.": accuracy, "L prec.": precision, "L rec.": recall, "L F": f, "AUC": auc}


def main(
    data: Path = Path("data"), cache: Path = CACHE, counts: Path | None = None, vectors: str = "en_core_web_lg"
) -> None:
    """COUNTS names a table of exact counts, for the rows that need one."""
    uses, docs = dev(data, CONTEXTS, "en_core_web_sm", cache)
    spans = [gold_span(use, doc) for use, doc in zip(uses, docs, strict=True)]
    literal = np.array([use.p_literal > 0.5 for use in uses])
    chance = np.random.default_rng(0).random(len(uses))
    rows = {
        "Base": row(literal, np.zeros(len(uses))),
        "Base r": row(literal, chance < 0.5),
        "Base r con": row(literal, chance < literal.mean()),
        "always literal": row(literal, np.ones(len(uses))),
    }
    pipes = {name: component(method="graph", **config) for name, config in VARIANTS.items()}
    pipes["CGA, word vectors"] = component(vectors, method="graph", relatedness="vectors")
    if counts:
        pipes["CGA, exact counts"] = component(method="graph", relatedness=str(counts))
    deltas = {}
    for name, pipe in pipes.items():
        idioms = [pipe.classify(span) for span in spans]
        deltas[name] = np.array([idiom.delta for idiom in idioms])
        # Priors come from labels, so a use without a graph counts as a tie here, to keep the method unsupervised.
        rows[name] = row(literal, 0.5 + deltas[name])
    show(rows)
    print(f"\nUses without a graph: {np.mean(deltas['CGA'] == 0):.3f}")
    if counts:
        compact, exact = deltas["CGA"], deltas["CGA, exact counts"]
        print(f"Compact against exact: r = {np.corrcoef(compact, exact)[0, 1]:.3f} on Δc,", end=" ")
        print(f"same answer for {np.mean((compact > 0) == (exact > 0)):.3f}")


if __name__ == "__main__":
    run(main)
