"""A lexicon's scores for any verb: its own if it is listed, else an estimate from listed verbs near its sense."""

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ..predicates.table import PredicateTable, verb_of
from .lexicon import Listed, Scale

NEIGHBOURS, SHARPNESS, RIDGE = 40, 3, 3.0
NEAR = 99  # a listed verb must be nearer than this percentage of pairs of senses
SAMPLED_SENSES = 1_000


class Score(NamedTuple):
    value: float
    is_listed: bool


class Estimator:
    """Ridge regression on sense vectors finds a scale's trend, and the nearest listed verbs correct it."""

    def __init__(self, vectors: np.ndarray, values: np.ndarray) -> None:
        self.vectors, self.values, self.centre = vectors, values, vectors.mean(axis=0)
        centred = vectors - self.centre
        self.weights = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(centred.shape[1]), centred.T @ values)
        self.residuals = values - centred @ self.weights

    def __call__(self, vector: np.ndarray, least_cosine: float = 0) -> float | None:
        cosines = self.vectors @ vector
        nearest = np.argsort(-cosines, kind="stable")[:NEIGHBOURS]
        if cosines[nearest[0]] <= max(least_cosine, 0):
            return None
        correction = np.average(self.residuals[nearest], weights=cosines[nearest].clip(min=0) ** SHARPNESS)
        return float(np.clip((vector - self.centre) @ self.weights + correction, self.values.min(), self.values.max()))


class Scorer:
    def __init__(self, listed: Listed, table: PredicateTable, *, extend: bool = True) -> None:
        self.listed, self.table, self.extend = listed, table, extend
        self.values: dict[str, np.ndarray] = {}  # all that each name has, in either role
        for (name, _), verbs in listed.items():
            self.values[name] = np.append(self.values.get(name, []), list(verbs.values()))
        self.scores, self._estimator = cache(self._scores), cache(self._fit)

    def _scores(
        self, role: str, verb: str, preposition: str | None = None, sense: str | None = None
    ) -> dict[str, Score]:
        """By name. Without a sense of this table, the verb stands for all its senses."""
        scales = {name: verbs for (name, scored), verbs in self.listed.items() if scored == role}
        entry = next((each for each in (f"{verb} {preposition}", verb) if each in self._entries), None)
        if entry:
            return {name: Score(verbs[entry], True) for name, verbs in scales.items() if entry in verbs}
        number = self.table.sense_numbers.get(sense or "")
        vector = self.verb_vector(verb) if number is None else self.table.vectors[number]
        if not self.extend or vector is None:
            return {}
        estimators = {name: self._estimator((name, role)) for name in scales}
        estimates = {name: estimate(vector, self._near) for name, estimate in estimators.items() if estimate}
        return {name: Score(value, False) for name, value in estimates.items() if value is not None}

    def verb_vector(self, verb: str) -> np.ndarray | None:
        """The mean of a verb's senses, by how often each is used."""
        senses = self._senses.get(verb)
        if not senses:
            return None
        vector = (self._counts[senses] + 1) @ self.table.vectors[senses]
        return vector / (np.linalg.norm(vector) or 1)

    def _fit(self, scale: Scale) -> Estimator | None:
        listed = self.listed[scale]
        vectors = {verb: vector for verb in listed if (vector := self.verb_vector(verb)) is not None}
        if not vectors:
            return None
        return Estimator(np.array(list(vectors.values())), np.array([listed[verb] for verb in vectors]))

    @cached_property
    def _entries(self) -> set[str]:
        return set().union(*self.listed.values())

    @cached_property
    def _counts(self) -> np.ndarray:
        return self.table.table["sense_counts"].astype(np.float32)

    @cached_property
    def _senses(self) -> dict[str, list[int]]:
        senses = defaultdict(list)
        for number, name in enumerate(self.table.senses):
            senses[verb_of(name)].append(number)
        return senses

    @cached_property
    def _near(self) -> float:
        sample = self.table.vectors[:: len(self.table.vectors) // SAMPLED_SENSES + 1]
        return float(np.percentile((sample @ sample.T)[np.triu_indices(len(sample), 1)], NEAR))
