"""The Laplace approximation to a mixed logistic model's likelihood, with its exact gradient.

Subjects have random intercepts. Scripts, crossed with them, have correlated effects for any few columns. As in lme4,
the effects are Λu with u standard normal, and Λ is lower triangular.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit


class Design(NamedTuple):
    successes: np.ndarray
    trials: np.ndarray
    fixed: np.ndarray
    subject: np.ndarray  # codes from 0
    script: np.ndarray
    random: np.ndarray  # the subject's column, then the script's columns


class Laplace:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.subjects, self.width = int(design.subject.max()) + 1, design.random.shape[1] - 1
        self.script_effects = (int(design.script.max()) + 1) * self.width
        # Each row touches one subject effect and `width` script effects. These are their places in u.
        self.script_places = design.script[:, None] * self.width + np.arange(self.width)
        self.places = np.column_stack([design.subject, self.subjects + self.script_places])
        # And the places of their products, in the flattened blocks of subjects by scripts and of scripts by scripts.
        self.crossed = design.subject[:, None] * self.script_effects + self.script_places
        self.blocks = self.script_places[:, :, None] * self.script_effects + self.script_places[:, None, :]
        # The entries of Λ that are estimated. A subject's effect is independent of a script's.
        self.free = np.tri(self.width + 1, dtype=bool)
        self.free[1:, 0] = False
        self.u = np.zeros(self.subjects + self.script_effects)
        self.settled = True  # whether the last search found the mode of u

    def factor(self, theta: np.ndarray) -> np.ndarray:
        factor = np.zeros(self.free.shape)
        factor[self.free] = theta
        return factor

    def __call__(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus the log-likelihood, without its constant, and the gradient. The parameters are β, then Λ's entries."""
        successes, trials, fixed, _, _, random = self.design
        beta, theta = np.split(parameters, [fixed.shape[1]])
        loadings = random @ self.factor(theta)
        value, mean, curvature = self._find_mode(fixed @ beta, loadings)
        residual, weight = successes - trials * mean, trials * mean * (1 - mean)
        spread = np.einsum("ijk,ik->ij", curvature.inverse_by_row(), loadings)
        # The log-determinant changes with the weights, which change with the parameters both directly and through u.
        pull = _dot_rows(spread, loadings) * weight * (0.5 - mean)
        shift = curvature.solve(self._sum_by_effect(loadings, pull))[self.places]
        slope = pull - residual - weight * _dot_rows(loadings, shift)
        by_loading = slope[:, None] * self.u[self.places] + residual[:, None] * shift + weight[:, None] * spread
        by_beta, by_theta = fixed.T @ slope, (random.T @ by_loading)[self.free]
        return value + curvature.log_determinant / 2, np.concatenate([by_beta, by_theta])

    def _find_mode(self, offset: np.ndarray, loadings: np.ndarray) -> tuple[float, np.ndarray, "_Curvature"]:
        """Newton's method with step halving, from the last mode."""
        successes, trials = self.design.successes, self.design.trials

        def penalised(u: np.ndarray) -> tuple[float, np.ndarray]:
            eta = offset + _dot_rows(loadings, u[self.places])
            softplus = np.maximum(eta, 0) + np.log1p(np.exp(-abs(eta)))
            return float(trials @ softplus - successes @ eta + u @ u / 2), eta

        value, eta = penalised(self.u)
        for _ in range(100):
            mean = expit(eta)
            curvature = _Curvature(self, loadings, trials * mean * (1 - mean))
            step = curvature.solve(self._sum_by_effect(loadings, successes - trials * mean) - self.u)
            self.settled = bool(abs(step).max() < 1e-8)
            if self.settled:
                break
            while (trial := penalised(self.u + step))[0] > value + 1e-9 * abs(value):
                step /= 2
            self.u, (value, eta) = self.u + step, trial
        return value, mean, curvature

    def _sum_by_effect(self, loadings: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.places.ravel(), (loadings * values[:, None]).ravel(), len(self.u))


class _Curvature:
    """ΛᵀZᵀWZΛ + I. Its subject block is diagonal, so only the scripts' Schur complement needs factorising."""

    def __init__(self, model: Laplace, loadings: np.ndarray, weight: np.ndarray) -> None:
        self.model = model
        subjects, effects = model.subjects, model.script_effects
        own, rest = loadings[:, 0], loadings[:, 1:]
        weighted = rest * weight[:, None]
        self.diagonal = 1 + np.bincount(model.design.subject, weight * own**2, subjects)
        crossed = np.bincount(model.crossed.ravel(), (weighted * own[:, None]).ravel(), subjects * effects)
        blocks = np.bincount(model.blocks.ravel(), (weighted[:, :, None] * rest[:, None, :]).ravel(), effects**2)
        crossed = crossed.reshape(subjects, effects)
        self.scaled = crossed / self.diagonal[:, None]
        self.schur = cho_factor(np.eye(effects) + blocks.reshape(effects, effects) - crossed.T @ self.scaled)
        self.log_determinant = float(np.log(self.diagonal).sum() + 2 * np.log(np.diag(self.schur[0])).sum())

    def solve(self, vector: np.ndarray) -> np.ndarray:
        own, rest = np.split(vector, [self.model.subjects])
        rest = cho_solve(self.schur, rest - self.scaled.T @ own)
        return np.concatenate([own / self.diagonal - self.scaled @ rest, rest])

    def inverse_by_row(self) -> np.ndarray:
        """For each row of the data, the inverse's entries among the effects that the row touches."""
        model = self.model
        blocks = cho_solve(self.schur, np.eye(model.script_effects))
        crossed = -self.scaled @ blocks
        inverse = np.empty((len(model.places), model.width + 1, model.width + 1))
        inverse[:, 0, 0] = (1 / self.diagonal - (crossed * self.scaled).sum(axis=1))[model.design.subject]
        inverse[:, 0, 1:] = inverse[:, 1:, 0] = crossed.ravel()[model.crossed]
        inverse[:, 1:, 1:] = blocks.ravel()[model.blocks]
        return inverse


def _dot_rows(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)
