"""95% intervals for a ratio of two sums over texts. Texts are the independent units, since a text repeats itself."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaincinv, ndtri, stdtrit

TAIL = 0.025


class Sums(NamedTuple):
    """Of what each text adds above the line (`y`) and below it (`x`). Each is an array with a value for each row."""

    texts: np.ndarray
    y: np.ndarray
    x: np.ndarray
    yy: np.ndarray
    xy: np.ndarray
    xx: np.ndarray

    @property
    def ratio(self) -> np.ndarray:
        return _divided(self.y, self.x)

    @property
    def variance(self) -> np.ndarray:
        """Of the sum of `y`, from how far each text is from the ratio. One text has none."""
        residuals = self.yy - 2 * self.ratio * self.xy + self.ratio**2 * self.xx
        return residuals.clip(min=0) * _divided(self.texts, self.texts - 1)

    @property
    def t(self) -> np.ndarray:
        """Student's quantile. Texts of very different weight count as fewer."""
        effective_texts = _divided(self.x**2, self.xx)
        return stdtrit(np.maximum(effective_texts - 1, 1), 1 - TAIL)


def rate_interval(sums: Sums, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Poisson's exact interval, on a count that is reduced by how much it bunches in texts, after Korn and Graubard.

    A small count says little about its own bunching, so it is given at least that of its row over all groups.
    """
    known = ~np.isnan(sums.variance)
    pooled = _divided(np.bincount(rows, np.where(known, sums.variance, 0)), np.bincount(rows, sums.y * known))
    bunching = np.fmax(np.fmax(_divided(sums.variance, sums.y), pooled[rows]), 1)
    unit = np.where(known, bunching * (sums.t / ndtri(1 - TAIL)) ** 2, np.nan)
    events = sums.y / unit
    low = np.where(events == 0, 0, gammaincinv(events, TAIL))
    high = np.minimum(gammaincinv(events + 1, 1 - TAIL) * unit, sums.x)  # at most, every word is such a verb
    return _divided(low * unit, sums.x), _divided(high, sums.x)


def mean_interval(sums: Sums) -> tuple[np.ndarray, np.ndarray]:
    margin = sums.t * _divided(np.sqrt(sums.variance), sums.x)
    return sums.ratio - margin, sums.ratio + margin


def _divided(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)
