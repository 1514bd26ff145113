"""A table of `actors` as a figure."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..errors import InputError
from .tally import KEYS, PER_WORDS

BARS, LINES, TICKS = 15, 5, 12
AXES = {"count": "verbs", "rate": f"verbs per {PER_WORDS:,} words"}
KEY_COLUMNS = list(dict.fromkeys(name for names in KEYS.values() for name in names))


def plot_actors(table: pd.DataFrame, value: str | None = None) -> Figure:
    """The first rows, as bars, or across the groups with their intervals. `value` may name a lexicon's score."""
    by = table.columns[0] if "rate" in table else None
    value = value or ("rate" if by else "count")
    if value not in table or table.empty:
        raise InputError(f"The table has no {value} to draw.")
    keys = [name for name in KEY_COLUMNS if name in table and name != by]
    # What all rows share is said once, in the title.
    shared = [name for name in keys[1:] if table[name].nunique() == 1]
    joint = " → " if "subject" in keys else ", "
    names = table[[name for name in keys if name not in shared]].agg(joint.join, axis=1).map(_plain)
    axes = Figure(figsize=(8, 4.5), layout="constrained").subplots()
    label = AXES.get(value, _plain(value)) + (", with 95% intervals" if f"{value}_low" in table else "")
    if by:
        _lines(axes, table, names, by, value)
        axes.set(xlabel=_plain(by), ylabel=label, ylim=(0 if value in AXES else None, None))
    else:
        rows = table.head(BARS)
        axes.barh(range(len(rows)), rows[value], xerr=_errors(rows, value), tick_label=names.head(BARS))
        axes.set(xlabel=label)
        axes.invert_yaxis()
    axes.set_title(_plain(", ".join(f"{name}: {table[name].iloc[0]}" for name in shared)))
    axes.spines[["top", "right"]].set_visible(False)
    return axes.figure  # type: ignore[return-value]


def _lines(axes: Axes, table: pd.DataFrame, names: pd.Series, by: str, value: str) -> None:
    shown = names.unique()[:LINES]
    groups = list(table[by].unique())
    is_series = all(str(group)[:1].isdigit() for group in groups)  # periods are joined by lines, and parties aren't
    drawn: list[Any] = []
    for number, name in enumerate(shown):
        rows = table[names == name]
        places = np.array([groups.index(group) for group in rows[by]]) + 0.06 * (number - (len(shown) - 1) / 2)
        style = {"fmt": "o-" if is_series else "o", "elinewidth": 1, "markersize": 4}
        drawn.append(axes.errorbar(places, rows[value], _errors(rows, value), **style))  # type: ignore[arg-type]
    ticks = [int(t) for t in MaxNLocator(TICKS, integer=True).tick_values(0, len(groups)) if 0 <= t < len(groups)]
    axes.set_xticks(ticks, [_plain(str(groups[tick])) for tick in ticks], rotation=30 * (len(groups) > 8))
    axes.figure.legend(drawn, shown, loc="outside right upper", frameon=False)


def _errors(rows: pd.DataFrame, value: str) -> list[pd.Series] | None:
    if f"{value}_low" not in rows:
        return None
    return [(rows[value] - rows[f"{value}_low"]).clip(lower=0), (rows[f"{value}_high"] - rows[value]).clip(lower=0)]


def _plain(text: str) -> str:
    """Matplotlib would read what stands between two dollar signs as a formula."""
    return text.replace("$", r"\$")
