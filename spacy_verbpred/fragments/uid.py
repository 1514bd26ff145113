"""How evenly a sentence spreads its information (Meister et al. 2021)."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

POWER = 1.25


class Uid(NamedTuple):
    mean: float
    variance: float
    local_variance: float
    max: float
    superlinear: float


def uid(bits: Sequence[float]) -> Uid | None:
    if not bits:
        return None
    mean = _mean(bits)
    return Uid(
        mean=mean,
        variance=_mean([(value - mean) ** 2 for value in bits]),
        local_variance=_mean([(after - before) ** 2 for before, after in pairwise(bits)] or [0]),
        max=max(bits),
        superlinear=_mean([value**POWER for value in bits]),
    )


def _mean(values: Sequence[float]) -> float:
    """Every spaCy program imports this module, and `statistics` is slow to import."""
    return fsum(values) / len(values)
