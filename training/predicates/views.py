"""Several descriptions of each sense, and the one vector that they make together."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from .inventory import Inventory
from .labelled import ASSETS
from .matrices import dense, links, matrix, unit
from .senses import Senses

DIMENSIONS = 300
FRAMES = ASSETS / "frames.tsv"
CROWDING = 0.25  # the power of its count by which a kind weighs more, so that common kinds keep clusters of their own
CLASS_PREDICTORS = {"gloss": 1.0, "words": 1.0, "profile": 1.0}
FRAME_PREDICTORS = {
    "kind": 0.15, "family": 0.2, "predicted": 0.2, "verbnet": 0.1, "wordnet": 0.08, "gloss": 0.12, "words": 0.1,
    "profile": 0.05,
}  # fmt: skip


def describe(senses: Senses, typed: pd.DataFrame, inventory: Inventory) -> dict[str, np.ndarray]:
    """A row for each sense in each view, of length about one, or zero. docs/methods/clusters.md lists the views."""
    meanings = normalize(senses.meanings, "l1")
    kinds = meanings @ inventory.likely_kinds
    views = {name: unit(view) for name, view in senses.views.items()} | {
        "kind": unit(kinds),
        "family": unit(kinds @ inventory.families),
        "gloss": unit(meanings @ inventory.glosses),
        "words": unit(meanings @ inventory.words),
        "wordnet": _wordnet(meanings, inventory),
        "verbnet": _verbnet(meanings, inventory),
        "profile": _profile(senses, typed),
    }
    views["predicted"] = _predicted(combine(views, CLASS_PREDICTORS), views["verbnet"])
    views["frame"] = _frames(unit(combine(views, FRAME_PREDICTORS)), senses, inventory)
    seen = senses.seen @ kinds
    views["kind"] *= (seen / seen.mean()).clip(min=0.15) ** CROWDING
    return views


def combine(views: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """Vectors whose dot product is the weighted sum of the views' dot products."""
    return np.hstack([views[name] * np.float32(weight**0.5) for name, weight in weights.items() if weight])


def reduced(vectors: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Unit vectors in the few dimensions that best keep the cosines of the senses that were seen."""
    weighted = vectors * np.sqrt((seen + 0.1) / (seen + 5), dtype=np.float32)[:, None]
    return unit(vectors @ np.linalg.eigh(weighted.T @ weighted)[1][:, : -DIMENSIONS - 1 : -1])


def _wordnet(meanings: sp.csr_matrix, inventory: Inventory) -> np.ndarray:
    """A sense's synsets, their hypernyms and their verb groups, the rarer ones weighing more."""
    near = meanings @ inventory.in_synset @ inventory.neighbourhood
    rarity = np.log(near.shape[0] / np.asarray(normalize(near, "max").sum(axis=0)).ravel().clip(min=1))
    return dense(near @ sp.diags(rarity), 200)


def _verbnet(meanings: sp.csr_matrix, inventory: Inventory) -> np.ndarray:
    """The classes that VerbNet gives the verb in each meaning, and those of its synonyms or else its hypernyms."""
    number = {name: i for i, name in enumerate(sorted({name for names in inventory.verbnet for name in names}))}
    members = ((meaning, number[name], 1) for meaning, names in enumerate(inventory.verbnet) for name in names)
    own = normalize(matrix(members, (meanings.shape[1], len(number))), "l1")
    of_synsets = normalize(inventory.in_synset.T @ own, "l1")
    inherited = sp.diags(1.0 * (of_synsets.getnnz(axis=1) == 0)) @ links(inventory.lexicon["hypernyms"]) @ of_synsets
    classes = unit((meanings @ (own + inventory.in_synset @ (of_synsets + inherited))).toarray())
    # A large class says less of a verb, and would gather hundreds into one cluster.
    sizes = classes.sum(axis=0) + 3
    return classes * (sizes / sizes.mean()).clip(min=1) ** -0.25


def _profile(senses: Senses, typed: pd.DataFrame) -> np.ndarray:
    """Positive pointwise mutual information with each preposition and object type, damped where they are rare."""
    counts = typed.assign(sense=senses.of_typed).query("sense >= 0")
    counts = counts.groupby(["sense", "preposition", "object_type"], as_index=False).seen.sum()
    features = counts.groupby(["preposition", "object_type"]).ngroup().to_numpy()
    share = counts.seen / counts.groupby("sense").seen.transform("sum")
    prior = np.bincount(features, counts.seen)[features] / counts.seen.sum()
    values = np.log(share / prior).clip(lower=0) * share**0.25
    return dense(sp.csr_matrix((values, (counts.sense, features)), (len(senses.verbs), features.max() + 1)), 100)


def _predicted(inputs: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """VerbNet's classes as the other views predict them: for any sense, and close where classes are alike."""
    listed = classes.any(axis=1)
    return unit(Ridge(alpha=12).fit(inputs[listed], classes[listed]).predict(inputs))


def _frames(inputs: np.ndarray, senses: Senses, inventory: Inventory) -> np.ndarray:
    """FrameNet's frames as the other views predict them, learned from the verbs of its tuning half."""
    listed = pd.read_csv(FRAMES, sep="\t")
    meanings = pd.Index(inventory.names()).get_indexer(pd.MultiIndex.from_frame(listed[["verb", "synset"]]))
    frames, names = pd.factorize(listed.frame)
    of_meanings = matrix(zip(meanings, frames, listed.uses, strict=True), (len(inventory.verbs), len(names)))
    of_senses = senses.meanings.sign() @ of_meanings
    if senses.of_meaning is not None:  # an induced sense only resembles its meanings
        of_senses = of_senses[: senses.of_meaning.max() + 1]
    known = np.flatnonzero(of_senses.getnnz(axis=1))
    kernel = (inputs @ inputs[known].T).clip(min=0) ** 2
    regression = KernelRidge(alpha=0.5, kernel="precomputed").fit(kernel[known], unit(of_senses[known].toarray()))
    return unit(regression.predict(kernel).clip(min=0))
