"""Several descriptions of each sense, and the one vector that they make together."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from spacy_verbpred.storage.table import Table

from .matrices import links, matrix, unit
from .senses import Senses
from .synsets import candidates

DIMENSIONS = 300
SPEAKERS, MIN_SPEAKER = 8, 10
BORROWED = 0.3  # from its speakers, by a whole verb
PREDICTORS = ("gloss", "words", "context", "profile", "frames")


def describe(
    senses: Senses, typed: pd.DataFrame, frames: pd.DataFrame, lexicon: Table, wanted: Iterable[str]
) -> dict[str, np.ndarray]:
    """A row for each sense in each view, of length about one, or zero. `frames` counts the verbs' syntactic frames."""
    views = {name: _centred(view) for name, view in senses.views.items()}
    if set(wanted) <= set(views) and senses.leading.all():
        return views
    words = pd.DataFrame(lexicon["word_vectors"], index=lexicon["words"]).reindex(senses.verbs, fill_value=0)
    of_verbs = {
        "words": unit(words.to_numpy()),
        "profile": _associations(typed, ["preposition", "object_type"], senses.verbs, 0.25, 150),
        "frames": _associations(frames, ["frame"], senses.verbs, 0.5, 80),
    }
    # A verb's own contextual vectors are much alike in all its senses.
    of_verbs |= {name: view for name, view in views.items() if name == "context"}
    views |= {"wordnet": _wordnet(senses, lexicon), "verbnet": _verbnet(senses, lexicon)}
    speakers = _speakers(senses, unit(np.hstack([views["gloss"], 0.7 * views["wordnet"]])))
    return views | {name: unit(speakers @ view) for name, view in of_verbs.items()}


def combine(views: dict[str, np.ndarray], weights: dict[str, float], senses: Senses) -> np.ndarray:
    """Unit vectors whose dot product is close to the weighted mean of the views' cosines."""
    predictors = [views[name] for name in PREDICTORS if name in weights and name in views]
    if "predicted" in weights and predictors:
        views = views | {"predicted": _predicted(np.hstack(predictors), views["verbnet"], senses)}
    joined = np.hstack([views[name] * weight**0.5 for name, weight in weights.items() if name in views and weight])
    weighted = joined * np.sqrt(_trust(senses), dtype=np.float32)[:, None]
    return unit(joined @ np.linalg.eigh(weighted.T @ weighted)[1][:, : -DIMENSIONS - 1 : -1])


def _trust(senses: Senses) -> np.ndarray:
    return senses.leading * senses.support / (senses.support + 5)


def _predicted(inputs: np.ndarray, classes: np.ndarray, senses: Senses) -> np.ndarray:
    """VerbNet's classes as the other views predict them: for any sense, and close where classes are alike."""
    listed = classes.any(axis=1) * _trust(senses) + 1e-9
    return unit(Ridge(alpha=12).fit(inputs, classes, sample_weight=listed).predict(inputs))


def _speakers(senses: Senses, meanings: np.ndarray) -> sp.csr_matrix:
    """Which verbs' views describe each sense: "whisk" says more of "beat eggs" than "beat" as a whole does."""
    families = pd.factorize(np.char.partition(senses.verbs, " ")[:, 0])[0]
    plain = np.char.find(senses.verbs, " ") < 0
    known = np.flatnonzero(senses.leading & plain & (senses.support >= MIN_SPEAKER))
    rows = np.arange(len(families))[:, None]
    cosines = meanings @ meanings[known].T
    cosines[(families[:, None] == families[known]) & (plain | ~senses.leading)[:, None]] = -1
    nearest = np.argpartition(-cosines, min(SPEAKERS, len(known)) - 1, axis=1)[:, :SPEAKERS]
    weights = normalize(np.exp(8 * cosines[rows, nearest]), "l1") * meanings.any(axis=1, keepdims=True)
    weights *= np.where(senses.leading, BORROWED, 1)[:, None]
    places = np.broadcast_to(rows, nearest.shape).ravel(), known[nearest].ravel()
    borrowed = sp.csr_matrix((weights.ravel(), places), (len(rows), len(rows)))
    return borrowed + sp.diags(np.where(senses.leading, 1, 0.01).astype(np.float32))


def _centred(view: np.ndarray) -> np.ndarray:
    view = unit(view)
    present = view.any(axis=1, keepdims=True)
    return unit((view - view.sum(axis=0) / max(present.sum(), 1)) * present)


def _dense(view: sp.csr_matrix, dimensions: int) -> np.ndarray:
    view = normalize(view).astype(np.float32)
    return view @ randomized_svd(view, min(dimensions, *view.shape), n_iter=3, random_state=0)[2].T


def _wordnet(senses: Senses, lexicon: Table) -> np.ndarray:
    """A sense's synsets, their hypernyms and their verb groups, the rarer ones weighing more."""
    synsets = lexicon["synsets"]
    above = 0.7 * links(synsets, "hypernyms")
    near = senses.synsets @ (sp.identity(len(synsets)) + above + above @ above + 0.5 * links(synsets, "related"))
    rarity = np.log(len(senses.verbs) / np.asarray(normalize(near, "max").sum(axis=0)).ravel().clip(min=1))
    return _dense(near @ sp.diags(rarity), DIMENSIONS)


def _verbnet(senses: Senses, lexicon: Table) -> np.ndarray:
    """The classes that VerbNet gives the verb in each synset, or else gives its synonyms or hypernyms."""
    by_verb, listed, synsets = lexicon["verbnet"], lexicon["verbs"], lexicon["synsets"]
    number = {name: i for i, name in enumerate(sorted({name for names in by_verb.values() for name in names}))}
    members = ((synset, number[name], 1) for found in listed.values() for synset, _, names in found for name in names)
    own = normalize(matrix(members, (len(synsets), len(number))), "l1")
    inherited = sp.diags((own.getnnz(axis=1) == 0).astype(float)) @ links(synsets, "hypernyms") @ own
    classes = (senses.synsets @ (own + inherited)).toarray()
    for i, (verb, leading) in enumerate(zip(senses.verbs, senses.leading, strict=True)):
        row = slice(*senses.synsets.indptr[i : i + 2])
        chance = dict(zip(senses.synsets.indices[row], senses.synsets.data[row], strict=True))
        direct = [(names, chance.get(synset, 0)) for synset, _, names in candidates(verb, listed)]
        for names, weight in [*direct, (by_verb.get(verb, []), 0.4 * leading)]:
            for name in names:
                classes[i, number[name]] += weight / len(names)
    # A large class says less of a verb, and would gather hundreds into one cluster.
    sizes = _trust(senses) @ unit(classes) + 3
    return unit(classes) * ((sizes / sizes.mean()) ** -0.25).astype(np.float32)


def _associations(
    counts: pd.DataFrame, columns: list[str], verbs: list[str], power: float, dimensions: int
) -> np.ndarray:
    """Positive pointwise mutual information of each verb with the values in `columns`, damped where they are rare."""
    counts = counts.groupby(["verb", *columns]).seen.sum().reset_index()
    numbers, known = pd.factorize(counts.verb)
    features = counts.groupby(columns).ngroup().to_numpy()
    share = counts.seen / np.bincount(numbers, counts.seen)[numbers]
    prior = np.bincount(features, counts.seen)[features] / counts.seen.sum()
    values = np.log(share / prior).clip(lower=0) * share**power
    # The extra last row, of zeros, serves the verbs that the corpus lacks.
    profiles = sp.csr_matrix((values, (numbers, features)), (len(known) + 1, features.max() + 1))
    return _dense(profiles, dimensions)[pd.Index(known).get_indexer(verbs)]
