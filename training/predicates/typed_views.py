"""Several descriptions of each typed verb. They are made a verb at a time, since together they take gigabytes."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from spacy_verbpred.predicates.signatures import broad_types
from spacy_verbpred.storage.table import Table

from .matrices import unit
from .synsets import SynsetGuesser

# What an example weighs for a typed verb when it has the same signature, the same object, or a like object.
LIKENESS = np.array([0.5, 1, 0.3], dtype=np.float32)


class TypedViews:
    def __init__(self, typed: pd.DataFrame, lexicon: Table, translations: Path, contexts: Path) -> None:
        self.typed, self.guesser = typed, SynsetGuesser(typed, lexicon)
        self.translations = np.load(translations, mmap_mode="r")
        self.glosses = unit(lexicon["glosses"])
        objects = typed.object_type, typed.object_type.map(broad_types(lexicon["types"]))
        groups = (typed.groupby([typed.preposition, column]).ngroup() for column in objects)
        self.kinds = np.column_stack([typed.index, *groups])
        self.examples: dict[str, np.ndarray] = {}
        if (stored := np.load(contexts))["vectors"].size:
            self.example_typed, vectors = stored["typed"], unit(stored["vectors"])
            self.example_vectors = unit(vectors - vectors.mean(axis=0))
            self.examples = typed.loc[self.example_typed].groupby("verb").indices
            self.to_gloss = self._map_to_glosses()

    def __call__(
        self, verb: str, rows: np.ndarray, wanted: set[str]
    ) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
        """The views of these typed verbs of one verb, the verb's synsets, and their probabilities."""
        views, fit = {"translation": unit(self.translations[rows])}, None
        if wanted == {"translation"}:
            return views, np.zeros(0, dtype=int), np.zeros((len(rows), 0))
        if self.examples and "context" in wanted:
            views["context"], usual = self._contexts(verb, rows)
            fit = (views["context"] - usual) @ self.to_gloss @ self.glosses[self.guesser.priors(verb)[0]].T
        synsets, probabilities = self.guesser(verb, rows, fit)
        # Squared, because an even mixture of glosses resembles every sense.
        return views | {"gloss": unit(probabilities**2 @ self.glosses[synsets])}, synsets, probabilities

    def _contexts(self, verb: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each typed verb a mean of the verb's examples that leans to those like it; and their plain mean."""
        examples = self.examples.get(verb, np.zeros(0, dtype=int))
        vectors = self.example_vectors[examples]
        weights = (self.kinds[rows, None] == self.kinds[self.example_typed[examples]]) @ LIKENESS
        return unit((weights + 2 / max(len(examples), 1)) @ vectors), unit(vectors.sum(axis=0))

    def _map_to_glosses(self) -> np.ndarray:
        """A linear map from contexts to glosses, fitted on whole verbs, that then tells one verb's uses apart."""
        targets = np.zeros((len(self.example_vectors), self.glosses.shape[1]), dtype=np.float32)
        for verb, examples in self.examples.items():
            synsets, priors = self.guesser.priors(verb)
            targets[examples] = priors @ self.glosses[synsets]
        return Ridge(alpha=30, fit_intercept=False).fit(self.example_vectors, targets).coef_.T
