"""The study's figure: how often words are omitted, by each predictor."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame
from scipy.special import expit

from .mixed import INTERCEPT, Fit
from .regressions import CONTEXT, REDUCTION, UNIGRAM

BINS = 8
PANELS = {"unigram": UNIGRAM, "context": CONTEXT, "reduction": REDUCTION}
POINTS, CURVE = "#1f4e79", "#c55a11"


def plot(words: DataFrame, fits: dict[str, Fit], tests: DataFrame) -> Figure:
    figure = Figure(figsize=(11, 3.8), dpi=150, layout="constrained")
    panels = figure.subplots(1, len(PANELS), sharey=True)
    for axes, (model, predictor) in zip(panels, PANELS.items(), strict=True):
        rows = words[words["in_reduction_subset"]] if predictor == REDUCTION else words
        test = tests[(tests["model"] == model) & (tests["term"] == predictor)].iloc[0]
        if len(rows):
            _observed(axes, rows, predictor)
        if fits[model].usable:
            _fitted(axes, rows, predictor, fits[model])
        result = "no test" if np.isnan(test["p"]) else f"χ² = {test['chi2']:.2f}, p = {test['p']:.2g}"
        axes.set_title(f"{result}\n({test['problems']})" if test["problems"] else result, fontsize=10)
        axes.set_xlabel(f"{predictor.replace('_', ' ').capitalize()} (bits)")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="Share of words omitted", ylim=(0, None))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def _observed(axes: Axes, rows: DataFrame, predictor: str) -> None:
    edges = np.unique(np.quantile(rows[predictor], np.linspace(0, 1, BINS + 1)))
    bins = rows.groupby(np.searchsorted(edges[1:-1], rows[predictor]))
    share, n = bins["omitted"].mean(), bins.size()
    # Wilson's interval, which stays between 0 and 1.
    z2 = 1.96**2
    centre, half = (share * n + z2 / 2) / (n + z2), np.sqrt(z2 * (n * share * (1 - share) + z2 / 4)) / (n + z2)
    axes.vlines(bins[predictor].mean(), centre - half, centre + half, color=POINTS, linewidth=1)
    axes.plot(bins[predictor].mean(), share, "o", color=POINTS, clip_on=False, label="Observed, with a 95% interval")


def _fitted(axes: Axes, rows: DataFrame, predictor: str, fit: Fit) -> None:
    grid = np.linspace(rows[predictor].min(), rows[predictor].max(), 100)
    others = sum(beta * rows[name].mean() for name, beta in fit.estimates.items() if name not in (INTERCEPT, predictor))
    line = fit.estimates[INTERCEPT] + others + fit.estimates[predictor] * grid
    shares = rows["script"].value_counts(normalize=True)
    chance = sum(
        shares[script] * expit(line + np.polynomial.polynomial.polyval(grid, effects))
        for script, effects in fit.script_effects.items()
    )
    axes.plot(grid, chance, color=CURVE, label="Fitted, averaged over the scripts")
