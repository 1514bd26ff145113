"""Algorithm 1: cluster each verb's typed verbs into its senses."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from tqdm import tqdm

from .matrices import matrix, summing, unit
from .recipe import Recipe
from .spectral import cut
from .typed_views import TypedViews

MAX_NODES = 200  # so many of a verb's typed verbs are clustered, and the rest join the nearest sense
MIN_SEEN = 5  # for a sense to stand apart from a commoner one
DEFAULT_SENSES = 2
WEAKEST = 0.3  # eigenvectors below this are noise, which would scatter a small sense among large ones
CERTAIN = 0.55  # the probability of its likeliest synset, above which a sense may part from its verb


@dataclass
class Senses:
    of_typed: np.ndarray  # each typed verb's sense, or -1 where it has no view
    verbs: list[str]
    seen: np.ndarray
    synsets: sp.csr_matrix  # each sense's probabilities of WordNet's synsets
    views: dict[str, np.ndarray]
    certainty: np.ndarray  # the probability of its likeliest synset
    main: np.ndarray  # the sense that each one follows into a cluster, which may be itself

    @property
    def leading(self) -> np.ndarray:
        return self.main == np.arange(len(self.main))

    @property
    def support(self) -> np.ndarray:
        """How often each sense was seen, together with those that follow it."""
        return np.where(self.leading, np.bincount(self.main, self.seen, len(self.main)), self.seen)


def find(describe: TypedViews, recipe: Recipe, seed: int) -> Senses:
    typed, weights = describe.typed, recipe.sense_views
    of_typed = np.full(len(typed), -1)
    verbs: list[str] = []
    entries: list[tuple[int, int, float]] = []
    centroids: dict[str, list[np.ndarray]] = {}
    groups = typed.groupby(["verb", typed.preposition if recipe.by_preposition else typed.verb]).indices
    for (verb, _), rows in tqdm(groups.items(), "senses", unit="verb"):
        views, synsets, probabilities = describe(verb, rows, {*weights, *recipe.cluster_views})
        vectors = unit(np.hstack([view * weights.get(name, 0) ** 0.5 for name, view in views.items()]))
        counts, labels, described = typed.seen.to_numpy()[rows], np.full(len(rows), -1), vectors.any(axis=1)
        if described.any():
            likeliest = probabilities.argmax(axis=1) if "gloss" in weights and len(synsets) else np.zeros(len(rows))
            k = len(describe.guesser.senses.get(verb, ())) or DEFAULT_SENSES
            labels[described] = split(vectors[described], counts[described], likeliest[described], k, recipe, seed)
        for label in np.unique(labels[described]):
            shares = (labels == label) * np.sqrt(counts, dtype=np.float32)
            shares /= shares.sum()
            of_typed[rows[labels == label]] = len(verbs)
            entries += [(len(verbs), *entry) for entry in zip(synsets, shares @ probabilities, strict=True)]
            for name, view in views.items():
                centroids.setdefault(name, []).append(shares @ view)
            verbs.append(verb)
    seen = np.bincount(of_typed + 1, typed.seen)[1:].astype(int)
    means = {name: np.array(rows) for name, rows in centroids.items()}
    synsets = matrix(entries, (len(verbs), len(describe.glosses)))
    certainty = synsets.max(axis=1).toarray().ravel()
    return Senses(of_typed, verbs, seen, synsets, means, certainty, np.arange(len(verbs)))


def split(vectors: np.ndarray, counts: np.ndarray, kinds: np.ndarray, k: int, recipe: Recipe, seed: int) -> np.ndarray:
    """At most k senses, by a normalised cut of cosine similarity. Those that aren't distinct then merge."""
    nodes = _spread(counts, kinds)
    similarity = (vectors[nodes] @ vectors[nodes].T).clip(min=0).astype(float)
    if recipe.distinct < 1 and similarity.min() > recipe.distinct:
        return np.zeros(len(vectors), dtype=int)
    cuts = cut(similarity**recipe.sharpness, k, seed, weakest=WEAKEST if recipe.distinct < 1 else -1)
    centroids = unit((cuts == np.arange(cuts.max() + 1)[:, None]) * np.sqrt(counts[nodes]) @ vectors[nodes])
    labels = (vectors @ centroids.T).argmax(axis=1)
    labels[nodes] = cuts
    if recipe.distinct >= 1:
        return labels
    seen = np.bincount(labels, counts)
    commonest, *others = np.argsort(-seen, kind="stable")
    kept = [commonest]
    for label in others:
        if seen[label] >= MIN_SEEN and (centroids[kept] @ centroids[label]).max() < recipe.distinct:
            kept.append(label)
    # One that is too rare, and like no other, falls to the commonest.
    cosines = centroids @ centroids[kept].T
    return np.where(cosines.max(axis=1) < recipe.distinct, 0, cosines.argmax(axis=1))[labels]


def _spread(counts: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """The commonest rows of each kind, so that a rare but distinct use can found a sense."""
    if len(counts) <= MAX_NODES:
        return np.arange(len(counts))
    groups = pd.Series(counts).groupby(kinds)
    claims = groups.transform("sum") / groups.rank(method="first", ascending=False) ** 2
    return np.argsort(-claims.to_numpy(), kind="stable")[:MAX_NODES]


def led_by_whole_verbs(found: Senses, describe: TypedViews) -> Senses:
    """Let each verb's commonest sense stand for the whole verb, which is far better attested than any one sense.

    WordNet's verbs that the corpus lacks get a sense too, so that they find a cluster.
    """
    unseen = sorted(set(describe.guesser.senses).difference(found.verbs))
    verbs, seen = found.verbs + unseen, np.pad(found.seen, (0, len(unseen)))
    main = pd.Series(seen).groupby(verbs).transform("idxmax").to_numpy()
    senses = replace(found, verbs=verbs, seen=seen, certainty=np.pad(found.certainty, (0, len(unseen))), main=main)
    pooling = normalize(summing(main[: len(found.verbs)], found.seen), "l1")
    pooling.resize(len(verbs), len(found.verbs))
    itself = sp.eye(*pooling.shape)
    others = sp.diags((~senses.leading).astype(np.float32), shape=pooling.shape)
    leaders = np.flatnonzero(senses.leading)
    listed = ((i, *entry) for i in leaders for entry in zip(*describe.guesser.priors(verbs[i]), strict=True))
    priors = normalize(matrix(listed, (len(verbs), len(describe.glosses))), "l1")
    whole = 0.6 * priors + 0.4 * pooling @ found.synsets
    # A synset that a minor sense surely means, and the main one doesn't, would only blur the whole verb.
    apart = (pooling @ (found.synsets > CERTAIN) > 0) > (itself @ found.synsets > 0.15)
    whole -= 0.9 * whole.multiply(apart)
    # The power evens out a verb's senses, as a dictionary's classes do.
    whole = normalize(whole.power(0.75), "l1")
    senses.synsets = (whole + normalize(others @ found.synsets.power(3), "l1")).tocsr()
    senses.views = {name: (pooling.sqrt() + others) @ view for name, view in found.views.items()}
    senses.views["gloss"] = senses.synsets @ describe.glosses
    return senses
