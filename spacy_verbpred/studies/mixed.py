"""Mixed-effects logistic regression with crossed subjects and scripts, and an account of what went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog, minimize
from scipy.special import gammaln

from ..errors import InputError
from .laplace import Design, Laplace

INTERCEPT = "(Intercept)"
SINGULAR, SEPARATED, UNCONVERGED, COLLINEAR = "singular", "separated", "unconverged", "collinear"
SMALLEST_SD = 1e-3  # for standardised predictors
LARGEST_SD = 10  # in log odds: beyond it, the groups alone decide the outcome
STEP = 1e-5  # of the differences that give the Hessian
MOST_CELLS = 20_000_000
MOST_SCRIPTS = 1_000


@dataclass(frozen=True)
class Fit:
    """`problems` may hold singular, separated, unconverged and collinear. Only a singular fit is still `usable`."""

    estimates: dict[str, float]
    standard_errors: dict[str, float]
    log_likelihood: float
    variation: dict[str, float]
    script_effects: dict[Any, list[float]]
    rows: int
    problems: tuple[str, ...]

    @property
    def usable(self) -> bool:
        return set(self.problems) <= {SINGULAR}


def fit(
    outcome: ArrayLike,
    predictors: Mapping[str, ArrayLike],
    *,
    subject: ArrayLike,
    script: ArrayLike,
    slopes: Mapping[str, ArrayLike] | None = None,
    trials: ArrayLike = 1,
) -> Fit:
    """Fit outcome ~ predictors + (1 + slopes | script) + (1 | subject). A factor with one level gets no effects."""
    successes = np.asarray(outcome, float)
    rows, slopes = len(successes), slopes or {}
    fixed, unscale = _standardised(predictors, rows)
    by_script, unscale_script = _standardised(slopes, rows)
    if rows <= fixed.shape[1] or any(np.linalg.matrix_rank(part) < part.shape[1] for part in (fixed, by_script)):
        return Fit({}, {}, np.nan, {}, {}, rows, (COLLINEAR,))
    subjects, subject_codes = np.unique(subject, return_inverse=True)
    scripts, script_codes = np.unique(script, return_inverse=True)
    if len(scripts) > MOST_SCRIPTS or len(subjects) * len(scripts) > MOST_CELLS:
        raise InputError(f"A study takes up to {MOST_SCRIPTS:,} scripts, and {MOST_CELLS:,} subjects times scripts.")
    has_effects = np.repeat([len(subjects) > 1, len(scripts) > 1], [1, by_script.shape[1]])
    random = np.column_stack([np.ones(rows), by_script]) * has_effects
    design = Design(successes, np.broadcast_to(trials, rows).astype(float), fixed, subject_codes, script_codes, random)
    if _is_separated(design):
        return Fit({}, {}, np.nan, {}, {}, rows, (SEPARATED,))

    model = Laplace(design)
    parameters, value, covariance, converged = _maximise(model)
    beta, theta = np.split(parameters, [fixed.shape[1]])
    factor = model.factor(theta) * has_effects[:, None]
    script_factor = unscale_script @ factor[1:, 1:]
    problems = {
        SINGULAR: (abs(np.diag(factor))[has_effects] < SMALLEST_SD).any(),
        SEPARATED: abs(factor).max() > LARGEST_SD,
        UNCONVERGED: not converged,
    }
    names = [INTERCEPT, *predictors]
    beta_covariance = unscale @ covariance[: len(beta), : len(beta)] @ unscale.T
    errors = np.sqrt(abs(np.diag(beta_covariance)))
    effects = model.u[len(subjects) :].reshape(len(scripts), -1) @ script_factor.T
    log_binomials = gammaln(design.trials + 1) - gammaln(successes + 1) - gammaln(design.trials - successes + 1)
    return Fit(
        estimates=dict(zip(names, (unscale @ beta).tolist(), strict=True)),
        standard_errors=dict(zip(names, errors.tolist(), strict=True)),
        log_likelihood=float(log_binomials.sum() - value),
        variation=_variation(abs(factor[0, 0]), script_factor @ script_factor.T, [INTERCEPT, *slopes]),
        script_effects=dict(zip(scripts.tolist(), effects.tolist(), strict=True)),
        rows=rows,
        problems=tuple(problem for problem, found in problems.items() if found),
    )


def _standardised(columns: Mapping[str, ArrayLike], rows: int) -> tuple[np.ndarray, np.ndarray]:
    """An intercept and the columns as z-scores, and the matrix that turns their coefficients back."""
    raw = np.column_stack([np.ones(rows), *(np.asarray(column, float) for column in columns.values())])
    unscale = np.eye(raw.shape[1])
    for index, column in enumerate(raw.T[1:] if rows else [], 1):
        deviation = column.std()
        unscale[[0, index], index] = np.array([-column.mean(), 1]) / deviation if deviation > 1e-9 else 0
    return raw @ unscale, unscale


def _is_separated(design: Design) -> bool:
    """Whether some line through the predictors has all omissions on one side, so that no finite estimate exists."""
    successes, failures = design.fixed[design.successes > 0], design.fixed[design.successes < design.trials]
    signed = np.unique(np.vstack([successes, -failures]), axis=0)
    result = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
    return bool(result.success and -result.fun > 1e-5)


def _maximise(model: Laplace) -> tuple[np.ndarray, float, np.ndarray, bool]:
    """The best parameters, minus the log-likelihood there, their covariance, and whether it is a true maximum."""
    design = model.design
    rate = design.successes.sum() / design.trials.sum()
    intercept, slopes = np.log(rate / (1 - rate)), np.zeros(design.fixed.shape[1] - 1)
    uncorrelated = 0.7 * np.eye(len(model.free))
    parameters = np.hstack([intercept, slopes, uncorrelated[model.free]])
    for _ in range(3):
        parameters = minimize(model, parameters, jac=True, method="BFGS", options={"gtol": 1e-4}).x
        nearby = np.array([model(parameters + step)[1] for step in STEP * np.eye(len(parameters))])
        value, gradient = model(parameters)
        hessian = (nearby - gradient) / STEP
        curvatures, directions = np.linalg.eigh((hessian + hessian.T) / 2)
        # A flat direction is no fault: a singular covariance can be written in many ways.
        covariance = (directions / np.where(curvatures > 1e-3, curvatures, np.inf)) @ directions.T
        if model.settled and curvatures[0] > -1e-2 and gradient @ covariance @ gradient < 1e-6:
            return parameters, value, covariance, True
        found, parameters = parameters, parameters + 0.3 * directions[:, 0]  # a variance of zero can be a saddle
    return found, value, covariance, False


def _variation(subject: float, covariance: np.ndarray, names: list[str]) -> dict[str, float]:
    deviations = np.sqrt(np.diag(covariance))
    variation = {f"sd subject {INTERCEPT}": float(subject)}
    variation.update({f"sd script {name}": float(sd) for name, sd in zip(names, deviations, strict=True)})
    for index, name in enumerate(names[1:], 1):
        if min(deviations[0], deviations[index]) > 0:
            variation[f"correlation script {name}"] = float(covariance[0, index] / deviations[0] / deviations[index])
    return variation
