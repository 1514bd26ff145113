"""WordNet's meanings of each verb, grouped into a few senses that a reader would tell apart.

A meaning is one verb in one synset. senses.txt groups those of common verbs, and names each sense's kind of event.
The other meanings get a likely kind from labelled ones that resemble them, and are grouped by it.
"""

from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from spacy_verbpred.storage.table import Table

from . import labelled
from .matrices import links, one_hot, unit

RESEMBLANCE, LINKED = 14, 5  # what a kind's cosine and its share among linked synsets weigh in its log odds
SAME_SENSE = 0.4  # the cosine above which an unlabelled meaning joins a commoner one
MAX_SENSES = 3  # of an unlabelled verb


class Inventory:
    """Arrays have a row for each meaning, in the encoder's order: by verb, and the commonest first."""

    def __init__(self, lexicon: Table) -> None:
        self.lexicon, self.kinds = lexicon, labelled.kinds()
        rows = [(verb, *meaning) for verb, meanings in lexicon["verbs"].items() for meaning in meanings]
        verbs, synsets, shares, self.verbnet = zip(*rows, strict=True)
        self.verbs, self.synsets, self.shares = np.array(verbs), np.array(synsets), np.array(shares, dtype=np.float32)
        self.of_verb: dict[str, np.ndarray] = pd.Series(verbs).groupby(self.verbs).indices
        self.in_synset = one_hot(self.synsets, len(lexicon["synsets"]))
        self.labels = np.full(len(rows), -1)  # the number of its kind, where senses.txt gives one
        numbers = {kind: i for i, kind in enumerate(self.kinds)}
        for verb, kind, ranks, _ in labelled.senses():
            self.labels[self.of_verb[verb][ranks or slice(None)]] = numbers[kind]

    def names(self) -> list[tuple[str, str]]:
        return list(zip(self.verbs.tolist(), np.take(self.lexicon["synsets"], self.synsets).tolist(), strict=True))

    @cached_property
    def senses(self) -> np.ndarray:
        """The number of each meaning's sense."""
        family = self.likely_kinds @ self.families
        vectors = unit(np.hstack([self.glosses, 0.7 * unit(self.likely_kinds), 0.7 * unit(family)]))
        senses, count = np.zeros(len(self.verbs), dtype=np.int32), 0
        for rows in self.of_verb.values():
            groups = _grouped(vectors[rows], self.labels[rows])
            senses[rows], count = count + groups, count + groups.max() + 1
        return senses

    @cached_property
    def glosses(self) -> np.ndarray:
        return unit(self.lexicon["glosses"])[self.synsets]

    @cached_property
    def words(self) -> np.ndarray:
        """Word vectors of the verbs that mostly have this meaning: "whisk" says more of "beat eggs" than "beat"."""
        listed = pd.DataFrame(unit(self.lexicon["word_vectors"]), index=self.lexicon["words"])
        own = listed.reindex(self.verbs, fill_value=0).to_numpy() * self.shares[:, None] ** 2
        return unit(own + self.in_synset @ (self.in_synset.T @ own))

    @cached_property
    def neighbourhood(self) -> sp.csr_matrix:
        """For each synset: itself, and at a lower weight those above it and those in its verb group."""
        above = 0.7 * links(self.lexicon["hypernyms"])
        return (sp.identity(above.shape[0]) + above + above @ above + 0.5 * links(self.lexicon["related"])).tocsr()

    @cached_property
    def families(self) -> sp.csr_matrix:
        """From each kind to its family."""
        numbers, names = pd.factorize(pd.Series([kind.family for kind in self.kinds.values()]))
        return one_hot(numbers, len(names))

    @cached_property
    def likely_kinds(self) -> np.ndarray:
        """A probability for each kind."""
        known = one_hot(self.labels, len(self.kinds))
        # A label says most of a verb's main meanings. The others are often in its sense for want of a better one.
        trusted = sp.diags(self.shares) @ known
        described = unit(np.hstack([self.glosses, 0.8 * self.words]))
        resemblance = described @ unit(trusted.T @ described).T
        linked = (self.neighbourhood @ (self.in_synset.T @ trusted)).toarray()
        linked /= linked.sum(axis=1, keepdims=True) + 0.2
        guessed = softmax(RESEMBLANCE * resemblance + LINKED * linked[self.synsets], axis=1)
        return np.where(self.labels[:, None] >= 0, known.toarray(), guessed).astype(np.float32)

    @cached_property
    def polarities(self) -> np.ndarray:
        """From -1 to 1. Without a label: the mean of its likely kinds' and of a regression on its description."""
        of_kinds = self.likely_kinds @ np.array([kind.polarity for kind in self.kinds.values()], dtype=np.float32)
        known = self.labels >= 0
        described = np.hstack([self.glosses, self.words, self.lexicon["sentiment"][self.synsets]])
        regression = Ridge().fit(described[known], of_kinds[known], sample_weight=self.shares[known])
        return np.where(known, of_kinds, (of_kinds + regression.predict(described).clip(-1, 1)) / 2)

    def priors(self, verbs: list[str]) -> sp.csr_matrix:
        """Each verb's share of each meaning. "Zoom past" has those of "zoom", and an unknown verb has none."""
        numbers = {verb: i for i, verb in enumerate(self.of_verb)}
        listed = np.array([numbers.get(verb, numbers.get(verb.partition(" ")[0], -1)) for verb in verbs], dtype=int)
        of_meaning = one_hot(np.array([numbers[verb] for verb in self.verbs]), len(numbers))
        return normalize(one_hot(listed, len(numbers)) @ of_meaning.T @ sp.diags(self.shares), "l1")


def _grouped(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """One verb's senses: one for each of its labels, or else one for each meaning unlike the commoner ones."""
    groups = np.full(len(labels), -1)
    known = labels >= 0
    groups[known] = pd.factorize(labels[known])[0]
    for meaning in np.flatnonzero(~known):
        placed = np.flatnonzero(known if known.any() else groups >= 0)
        cosines = vectors[placed] @ vectors[meaning]
        may_found = not known.any() and groups.max() + 1 < MAX_SENSES
        founds = may_found and cosines.max(initial=-1) < SAME_SENSE
        groups[meaning] = groups.max() + 1 if founds else groups[placed[cosines.argmax()]]
    return groups
