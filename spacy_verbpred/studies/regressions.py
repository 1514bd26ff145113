"""The paper's three regressions, their likelihood-ratio tests, and the predictors' correlations."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from pandas import DataFrame
from scipy import stats

from . import controls
from .mixed import UNCONVERGED, Fit, fit

UNIGRAM, CONTEXT, REDUCTION = PREDICTORS = "unigram_surprisal", "context_surprisal", "surprisal_reduction"
INTERACTION = f"{UNIGRAM}:{REDUCTION}"


def regressions(words: DataFrame, held: DataFrame | None = None) -> tuple[dict[str, Fit], DataFrame]:
    """The fitted models by name, and a row for each tested term. `held` has the controls, if any, for each word."""
    fits, tests = {}, []
    for name, predictor in {"unigram": UNIGRAM, "context": CONTEXT}.items():
        fits[name], test = with_slope(words, name, predictor, held)
        tests.append(test)
    subset = words[words["in_reduction_subset"]]
    fitted = _fitter(subset.assign(**{INTERACTION: subset[UNIGRAM] * subset[REDUCTION]}), held)
    fits["reduction"] = main = fitted([UNIGRAM, REDUCTION])
    fits["interaction"] = fitted([UNIGRAM, REDUCTION, INTERACTION])
    tests += [
        _test("reduction", UNIGRAM, main, fitted([REDUCTION])),
        _test("reduction", REDUCTION, main, fitted([UNIGRAM])),
        _test("interaction", INTERACTION, fits["interaction"], main),
    ]
    return fits, DataFrame(tests)


def with_slope(
    words: DataFrame, name: str, predictor: str, held: DataFrame | None = None
) -> tuple[Fit, dict[str, Any]]:
    """As in the paper, the null model keeps the scripts' slopes."""
    fitted = _fitter(words, held)
    full = fitted([predictor], [predictor])
    return full, _test(name, predictor, full, fitted([], [predictor]))


def control_tests(words: DataFrame, held: DataFrame, full: Fit) -> DataFrame:
    """A row for each term of each control, with the test of dropping that control from the unigram model `full`."""
    rows = []
    fitted = _fitter(words, held)
    for name, columns in controls.terms(held.loc[controls.informative(words, held).index]).items():
        null = fitted([UNIGRAM], [UNIGRAM], without=name)
        rows += [_test(name, term, full, null, len(columns)) | {"df": len(columns)} for term in columns]
    names = ["model", "term", "rows", "estimate", "se", "chi2", "df", "p", "problems"]
    return DataFrame(rows, columns=names).rename(columns={"model": "control"})


def correlations(words: DataFrame) -> DataFrame:
    rows = []
    for first, second in combinations(PREDICTORS, 2):
        pair = words[[first, second]].dropna()
        varies = len(pair) > 2 and (pair.std() > 1e-9).all()
        r, p = stats.pearsonr(pair[first], pair[second]) if varies else (np.nan, np.nan)
        t = r * np.sqrt((len(pair) - 2) / max(1 - r**2, 1e-15)) if varies else np.nan
        rows.append({"first": first, "second": second, "rows": len(pair), "r": r, "r2": r**2, "t": t, "p": p})
    return DataFrame(rows)


def _fitter(words: DataFrame, held: DataFrame | None) -> Callable[..., Fit]:
    """Fits models that all have the same rows, and the controls beside their predictors."""
    terms = {}
    if held is not None:
        words = controls.informative(words, held)
        terms = controls.terms(held.loc[words.index])

    def fitted(predictors: Sequence[str], slopes: Sequence[str] = (), without: str = "") -> Fit:
        kept = {term: column for name, columns in terms.items() if name != without for term, column in columns.items()}
        return fit(
            words["omitted"],
            {name: words[name] for name in predictors} | kept,
            subject=words["subject"].to_numpy(str),
            script=words["script"].to_numpy(str),
            slopes={name: words[name] for name in slopes},
        )

    return fitted


def _test(model: str, term: str, full: Fit, null: Fit, degrees: int = 1) -> dict[str, Any]:
    chi2 = 2 * (full.log_likelihood - null.log_likelihood)
    problems = [*full.problems, *(f"null model {problem}" for problem in null.problems if problem not in full.problems)]
    is_worse = chi2 < -1e-3  # which the larger model can't truly be
    if is_worse:
        problems.append(UNCONVERGED)
    chi2 = max(chi2, 0.0) if full.usable and null.usable and not is_worse else np.nan
    return {
        "model": model,
        "term": term,
        "rows": full.rows,
        "estimate": full.estimates[term] if full.usable else np.nan,
        "se": full.standard_errors[term] if full.usable else np.nan,
        "chi2": chi2,
        "p": stats.chi2.sf(chi2, degrees),
        "problems": ", ".join(problems),
    }
