"""95% intervals for a ratio of two sums over texts. Texts are the independent units, since a text repeats itself."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaincinv, ndtri, stdtrit

TAIL = 0.025
BORROWED_FREEDOM = 4  # what other groups count for, beside a group's own degrees of freedom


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
    def freedom(self) -> np.ndarray:
        """Degrees of freedom. Texts of very different weight count as fewer."""
        return np.where(self.texts > 1, np.maximum(_divided(self.x**2, self.xx) - 1, 1), 0)


class Running:
    """The sums behind a ratio, a text at a time."""

    __slots__ = Sums._fields

    def __init__(self) -> None:
        self.texts = self.y = self.x = self.yy = self.xy = self.xx = 0.0

    def add(self, y: float, x: float) -> None:
        self.texts += 1
        self.y += y
        self.x += x
        self.yy += y * y
        self.xy += x * y
        self.xx += x * x


def stacked(rows: list[Running]) -> Sums:
    return Sums(*(np.array([getattr(row, name) for row in rows], float) for name in Sums._fields))


def rate_interval(sums: Sums, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Poisson's exact interval, on a count that is reduced by how much it bunches in texts, after Korn and Graubard.

    `rows` numbers the table's rows, each of which has a value for every group.
    """
    bunching, freedom = _bunching(sums, rows)
    widening = (stdtrit(freedom, 1 - TAIL) / ndtri(1 - TAIL)) ** 2
    unit = np.where(sums.freedom > 0, bunching * widening, np.nan)  # the verbs that count as one event
    events = sums.y / unit
    low = np.where(events == 0, 0, gammaincinv(events, TAIL))
    high = np.minimum(gammaincinv(events + 1, 1 - TAIL) * unit, sums.x)  # at most, every word is such a verb
    return _divided(low * unit, sums.x), _divided(high, sums.x)


def _bunching(sums: Sums, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A count's variance over Poisson's, at least 1, with its degrees of freedom.

    Few texts or verbs say little about their own bunching, so it is drawn towards that of their row in all groups.
    """

    def in_all_groups(values: np.ndarray) -> np.ndarray:
        return np.bincount(rows, values)[rows]

    freedom, variance = sums.freedom, np.nan_to_num(sums.variance)
    own = np.nan_to_num(_divided(variance, sums.y))
    pooled = np.nan_to_num(_divided(in_all_groups(variance), in_all_groups(sums.y * (freedom > 0))))
    own_weight = np.minimum(freedom, sums.y)
    borrowed = np.minimum(in_all_groups(freedom) - freedom, BORROWED_FREEDOM)
    mean = _divided(own_weight * own + borrowed * pooled, own_weight + borrowed)
    return np.fmax(mean, 1), freedom + borrowed


def mean_interval(sums: Sums, scale: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Student's interval, within the scale. It adds one verb's variance, or a few equal scores would seem certain."""
    margin = stdtrit(sums.freedom, 1 - TAIL) * _divided(np.sqrt(sums.variance + scale.var()), sums.x)
    return (sums.ratio - margin).clip(min=scale.min()), (sums.ratio + margin).clip(max=scale.max())


def _divided(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)
