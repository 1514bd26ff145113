"""Which of WordNet's senses a typed verb means, as a probability for each."""

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from spacy_verbpred.predicates.signatures import broad_types
from spacy_verbpred.storage.table import Table

from .matrices import links, matrix

BASE_SHARE = 0.15  # of a particle verb's uses that keep the plain verb's meaning, as in "walk out"
SMOOTHING = 0.5  # the weight of the verb's own arguments, which favour none of its senses
# What each kind of evidence weighs in the log odds.
PRIOR, CONTEXT = 0.8, 25.0
EVIDENCE = {"object": 0.65, "broad": 0.65, "subject": 0.4}


def candidates(verb: str, senses: dict[str, list[Any]]) -> list[tuple[int, float, list[str]]]:
    """A verb's synsets, each with its prior and its VerbNet classes."""
    own, base = senses.get(verb, []), senses.get(verb.partition(" ")[0], []) if " " in verb else []
    share = BASE_SHARE if own else 1
    return [tuple(sense) for sense in own] + [(synset, prior * share, classes) for synset, prior, classes in base]


class SynsetGuesser:
    """A synset takes the arguments that the other verbs in and around it take: "whisk" shows what "beat eggs" means."""

    def __init__(self, typed: pd.DataFrame, lexicon: Table) -> None:
        self.senses, synsets = lexicon["verbs"], lexicon["synsets"]
        numbers, verbs = pd.factorize(typed.verb)
        self.verbs = {verb: i for i, verb in enumerate(verbs)}
        broad = broad_types(lexicon["types"])
        # A synset's examples in WordNet count as one more verb, which has that sense alone.
        examples = [(len(verbs) + i, *row) for i, found in enumerate(lexicon["example_signatures"]) for row in found]
        shown = pd.DataFrame(examples, columns=["user", "preposition", "subject_type", "object_type"]).assign(seen=1)
        uses = pd.concat([typed.assign(user=numbers), shown], ignore_index=True)
        kinds = {
            "object": [uses.preposition, uses.object_type],
            "broad": [uses.preposition, uses.object_type.map(broad)],
            "subject": [uses.subject_type.map(broad)],
        }
        self.features = {kind: uses.groupby(columns).ngroup().to_numpy() for kind, columns in kinds.items()}
        self.profiles = {
            kind: normalize(sp.csr_matrix((uses.seen.to_numpy(np.float32), (uses.user, features))), "l1")
            for kind, features in self.features.items()
        }
        # A verb speaks for a synset as far as that is its main sense and the corpus has seen it.
        seen = np.bincount(numbers, typed.seen)
        witnesses = (
            (synset, i, share**2 * seen[i] / (seen[i] + 20))
            for verb, i in self.verbs.items()
            for synset, share, _ in self.senses.get(verb, [])
        )
        above = links(synsets, "hypernyms")
        sisters = above @ normalize(above.T, "l1")
        near = sp.identity(len(synsets)) + 0.5 * (above + above.T + links(synsets, "related")) + sisters
        exemplars = [(user - len(verbs), user, n**0.5) for user, n in shown.user.value_counts().items()]
        shape = len(synsets), uses.user.max() + 1
        self.witnesses = (
            near @ matrix(witnesses, shape) + (sp.identity(len(synsets)) + 0.2 * near) @ matrix(exemplars, shape)
        ).tocsr()

    def __call__(self, verb: str, rows: np.ndarray, fit: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The verb's synsets, and their probabilities for each of its typed verbs. `fit` is further evidence."""
        synsets, priors = self.priors(verb)
        if not len(synsets):
            return synsets, np.zeros((len(rows), 0))
        odds = np.tile(PRIOR * np.log(priors + 1e-6), (len(rows), 1)) + (0 if fit is None else CONTEXT * fit)
        if len(synsets) > 1:
            witnesses = self.witnesses[synsets]
            witnesses.data[witnesses.indices == self.verbs[verb]] = 0
            weight = np.asarray(witnesses.sum(axis=1)) + SMOOTHING
            for kind, profiles in self.profiles.items():
                features = self.features[kind][rows]
                own = profiles[self.verbs[verb]].toarray()[0, features]
                likelihood = ((witnesses @ profiles).toarray()[:, features] + SMOOTHING * own) / weight
                odds += EVIDENCE[kind] * np.log(likelihood.T + 1e-9)
        return synsets, normalize(np.exp(odds - odds.max(axis=1, keepdims=True)), "l1")

    def priors(self, verb: str) -> tuple[np.ndarray, np.ndarray]:
        found = candidates(verb, self.senses)
        return np.array([sense[0] for sense in found], dtype=int), np.array([sense[1] for sense in found])
