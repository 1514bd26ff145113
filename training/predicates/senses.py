"""The senses of a table, and which of them each typed verb of the corpus has."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from spacy_verbpred.predicates.signatures import broad_types

from .contexts import Contexts
from .induction import induce
from .inventory import Inventory
from .matrices import largest, one_hot, summing, unit
from .recipe import Recipe

SMOOTHING = 2.0  # the uses that a broader group's senses count for, in a narrower one
LISTED_USES = 20  # the uses that WordNet's shares of a verb's meanings count for


@dataclass
class Senses:
    verbs: np.ndarray
    seen: np.ndarray
    meanings: sp.csr_matrix  # how much of each sense each meaning is
    of_typed: np.ndarray  # each typed verb's sense, or -1
    of_meaning: np.ndarray | None  # each meaning's sense, unless all senses are induced
    views: dict[str, np.ndarray]  # the means of their typed verbs' vectors


def induced(
    typed: pd.DataFrame, views: dict[str, np.ndarray], inventory: Inventory, recipe: Recipe, seed: int
) -> Senses:
    """Senses by Algorithm 1 alone, from vectors of typed verbs. Each may have any meaning of its verb."""
    vectors = np.hstack([views[name] * weight**0.5 for name, weight in recipe.sense_views.items()])
    of_typed = induce(typed, vectors, inventory.of_verb, recipe, seed)
    members = one_hot(of_typed, of_typed.max(initial=-1) + 1).T.tocsr()
    verbs = typed.verb.to_numpy(str)[largest(members)]
    means = {name: normalize(members, "l1") @ view if len(verbs) else view[:0] for name, view in views.items()}
    seen = np.bincount(of_typed + 1, typed.seen, len(verbs) + 1)[1:]
    return Senses(verbs, seen, inventory.priors(verbs.tolist()).sign(), of_typed, None, means)


def listed(typed: pd.DataFrame, contexts: Contexts, inventory: Inventory, recipe: Recipe, seed: int) -> Senses:
    """The inventory's senses, as the encoder found them in the corpus, and induced ones for verbs that it lacks."""
    in_sense = one_hot(inventory.senses, inventory.senses.max() + 1)
    priors, uses = inventory.priors(typed.verb.tolist()), contexts.of_typed(len(typed))
    is_new = priors.getnnz(axis=1) == 0
    evidence = _of_own_verb(uses @ contexts.meanings, typed.verb, inventory.verbs)
    kinds = (in_sense.T @ sp.diags(inventory.shares) @ inventory.likely_kinds).argmax(axis=1)
    beliefs = _backed_off(typed, evidence @ in_sense, priors @ in_sense, kinds, broad_types(inventory.lexicon["types"]))
    weights = LISTED_USES * inventory.shares + np.asarray(evidence.sum(axis=0)).ravel()

    new = typed[is_new]
    others = induced(new, {"context": contexts.typed_vectors(new, len(typed))}, inventory, recipe, seed)
    members = one_hot(others.of_typed, len(others.verbs)).T
    of_typed = largest(beliefs)
    of_typed[is_new] = np.where(others.of_typed < 0, -1, others.of_typed + in_sense.shape[1])
    meanings = sp.vstack([in_sense.T @ sp.diags(weights), members @ uses[is_new] @ contexts.meanings])
    vectors = unit((contexts.meanings @ in_sense).T @ contexts.vectors)
    return Senses(
        verbs=np.concatenate([inventory.verbs[largest(in_sense.T.tocsr())], others.verbs]),
        seen=np.concatenate([typed.seen.to_numpy() @ beliefs, others.seen]),
        meanings=normalize(meanings, "l1").astype(np.float32),
        of_typed=of_typed,
        of_meaning=inventory.senses,
        views={"context": np.vstack([vectors, others.views["context"]])},
    )


def _of_own_verb(evidence: sp.csr_matrix, typed: pd.Series, verbs: np.ndarray) -> sp.csr_matrix:
    """Less the meanings of other verbs, which a use has where the encoder read another word than the parser."""
    words = pd.factorize(pd.concat([typed, pd.Series(verbs)]).str.replace(" .*", "", regex=True))[0]
    found = evidence.tocoo()
    found.data *= words[found.row] == words[len(typed) + found.col]
    found.eliminate_zeros()
    return found.tocsr()


def _backed_off(
    typed: pd.DataFrame, evidence: sp.csr_matrix, priors: sp.csr_matrix, kinds: np.ndarray, broad: dict[str, str]
) -> sp.csr_matrix:
    """Each typed verb's probabilities of senses, from the sampled uses of ever narrower groups of typed verbs."""

    def updated(beliefs: sp.csr_matrix, trust: float, *columns: pd.Series) -> sp.csr_matrix:
        groups = typed.groupby([typed.verb, *columns]).ngroup().to_numpy()
        return normalize((summing(groups) @ evidence)[groups] + trust * beliefs, "l1")

    objects = typed.preposition + " " + typed.object_type.map(broad)
    beliefs = _fitted(updated(priors, LISTED_USES), typed.seen.to_numpy(), pd.factorize(objects)[0], kinds)
    narrower = objects, typed.object_type, typed.subject_type.map(broad)
    for depth in range(1, len(narrower) + 1):
        beliefs = updated(beliefs.multiply(beliefs > 0.005).tocsr(), SMOOTHING, *narrower[:depth])
    return beliefs


def _fitted(beliefs: sp.csr_matrix, seen: np.ndarray, objects: np.ndarray, kinds: np.ndarray) -> sp.csr_matrix:
    """Favour the senses whose kind of event takes this sort of object: "whisk" shows what "beat eggs" means."""
    found = beliefs.tocoo()
    places = kinds[found.col], objects[found.row]
    # Squared, so that the verbs with one sense speak for a kind.
    counts = sp.csr_matrix((seen[found.row] * found.data**2, places)).toarray()
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0) / counts.sum()
    found.data = found.data * ((counts + 1) / (expected + 1))[places]
    return normalize(found.tocsr(), "l1")
