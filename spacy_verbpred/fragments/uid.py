"""How evenly a sentence spreads its information (Meister et al. 2021)."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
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
    mean = fmean(bits)
    return Uid(
        mean=mean,
        variance=fmean([(value - mean) ** 2 for value in bits]),
        local_variance=fmean([(after - before) ** 2 for before, after in pairwise(bits)] or [0]),
        max=max(bits),
        superlinear=fmean([value**POWER for value in bits]),
    )
