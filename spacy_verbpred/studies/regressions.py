"""The paper's three regressions, their likelihood-ratio tests, and the predictors' correlations."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from pandas import DataFrame
from scipy import stats

from .mixed import UNCONVERGED, Fit, fit

UNIGRAM, CONTEXT, REDUCTION = PREDICTORS = "unigram_surprisal", "context_surprisal", "surprisal_reduction"
INTERACTION = f"{UNIGRAM}:{REDUCTION}"


def regressions(words: DataFrame) -> tuple[dict[str, Fit], DataFrame]:
    """The fitted models by name, and a row for each tested term."""
    fits, tests = {}, []
    for name, predictor in {"unigram": UNIGRAM, "context": CONTEXT}.items():
        fits[name], test = with_slope(words, name, predictor)
        tests.append(test)
    subset = words[words["in_reduction_subset"]]
    subset = subset.assign(**{INTERACTION: subset[UNIGRAM] * subset[REDUCTION]})
    fits["reduction"] = main = _fit(subset, [UNIGRAM, REDUCTION])
    fits["interaction"] = _fit(subset, [UNIGRAM, REDUCTION, INTERACTION])
    tests += [
        _test("reduction", UNIGRAM, main, _fit(subset, [REDUCTION])),
        _test("reduction", REDUCTION, main, _fit(subset, [UNIGRAM])),
        _test("interaction", INTERACTION, fits["interaction"], main),
    ]
    return fits, DataFrame(tests)


def with_slope(words: DataFrame, name: str, predictor: str) -> tuple[Fit, dict[str, Any]]:
    """As in the paper, the null model keeps the scripts' slopes."""
    full = _fit(words, [predictor], [predictor])
    return full, _test(name, predictor, full, _fit(words, [], [predictor]))


def correlations(words: DataFrame) -> DataFrame:
    rows = []
    for first, second in combinations(PREDICTORS, 2):
        pair = words[[first, second]].dropna()
        varies = len(pair) > 2 and (pair.std() > 1e-9).all()
        r, p = stats.pearsonr(pair[first], pair[second]) if varies else (np.nan, np.nan)
        t = r * np.sqrt((len(pair) - 2) / max(1 - r**2, 1e-15)) if varies else np.nan
        rows.append({"first": first, "second": second, "rows": len(pair), "r": r, "r2": r**2, "t": t, "p": p})
    return DataFrame(rows)


def _fit(words: DataFrame, predictors: Sequence[str], slopes: Sequence[str] = ()) -> Fit:
    return fit(
        words["omitted"],
        {name: words[name] for name in predictors},
        subject=words["subject"].to_numpy(str),
        script=words["script"].to_numpy(str),
        slopes={name: words[name] for name in slopes},
    )


def _test(model: str, term: str, full: Fit, null: Fit) -> dict[str, Any]:
    chi2 = 2 * (full.log_likelihood - null.log_likelihood)
    problems = [*full.problems, *(f"null model {problem}" for problem in null.problems if problem not in full.problems)]
    if chi2 < -1e-3:  # the larger model can't truly be the worse one
        problems.append(UNCONVERGED)
    chi2 = max(chi2, 0.0) if full.usable and null.usable and chi2 >= -1e-3 else np.nan
    return {
        "model": model,
        "term": term,
        "rows": full.rows,
        "estimate": full.estimates[term] if full.usable else np.nan,
        "se": full.standard_errors[term] if full.usable else np.nan,
        "chi2": chi2,
        "p": stats.chi2.sf(chi2, 1),
        "problems": ", ".join(problems),
    }
