"""Algorithm 2: cluster senses across verbs, with synonyms drawn together and opposites kept apart."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.preprocessing import normalize

from .inventory import Inventory
from .matrices import links, summing, unit
from .recipe import Recipe
from .senses import Senses
from .spectral import cut

MAX_NODES = 15_000  # so many senses are clustered, and the rest join the nearest cluster
NODES_A_CLUSTER = 3  # at least, on average, so that a few senses get fewer clusters
LIKELY = 0.4  # of a sense's main synset, the share above which another counts in the thesaurus
POLAR = 0.35  # from which a sense counts as good or bad


class Relations(NamedTuple):
    """What is known of senses besides their vectors."""

    synonyms: sp.csr_matrix
    antonyms: sp.csr_matrix
    polarities: np.ndarray  # -1, 0 or 1


def relations(senses: Senses, inventory: Inventory) -> Relations:
    meant = normalize(senses.meanings @ inventory.in_synset, "max")
    meant, opposite = meant.multiply(meant > LIKELY).tocsr(), links(inventory.lexicon["antonyms"])
    antonyms = meant @ (opposite + opposite.T).sign() @ meant.T > LIKELY
    synonyms = ((meant @ meant.T > LIKELY) > antonyms).tocoo()
    synonyms.data &= senses.verbs[synonyms.row] != senses.verbs[synonyms.col]
    polarities = normalize(senses.meanings, "l1") @ inventory.polarities
    signs = (np.sign(polarities) * (abs(polarities) > POLAR)).astype(np.int8)
    return Relations(synonyms.astype(np.float32).tocsr(), antonyms.astype(np.float32), signs)


def fine(vectors: np.ndarray, support: np.ndarray, related: Relations, recipe: Recipe, seed: int) -> np.ndarray:
    """Each sense's cluster. Those with enough `support` form the clusters, and the others join them."""
    nodes = np.argsort(-support, kind="stable")[: min(MAX_NODES, np.count_nonzero(support >= recipe.min_seen))]
    k = max(min(recipe.clusters, len(nodes) // NODES_A_CLUSTER), 1)
    signs = (recipe.synonym * related.synonyms - recipe.antonym * related.antonyms)[:, nodes].tocsr()
    # Opposites lose twice the affinity that a neutral sense loses with either.
    repulsion = recipe.opposite / 2 * abs(np.arange(-1, 2, dtype=np.float32)[:, None] - related.polarities[nodes])
    if recipe.method == "spectral":
        affinities = radial_basis(vectors[nodes])
        affinities *= 1 + signs[nodes].toarray() - repulsion[related.polarities[nodes] + 1]
        labels = cut(affinities, k, seed)
    else:
        vectors = unit(vectors)
        affinities = vectors[nodes] @ vectors[nodes].T - repulsion[related.polarities[nodes] + 1]
        labels = average_linkage(affinities + signs[nodes].toarray(), k)
    members = normalize(summing(labels), "l1")
    fit = unit(vectors) @ unit(members @ vectors[nodes]).T + (signs @ members.T).toarray()
    clusters = (fit - (repulsion @ members.T)[related.polarities + 1]).argmax(axis=1)
    clusters[nodes] = labels
    return clusters


def radial_basis(vectors: np.ndarray) -> np.ndarray:
    squares = euclidean_distances(vectors, squared=True)
    return np.exp(squares / -(squares.mean() or 1))


def average_linkage(affinities: np.ndarray, k: int) -> np.ndarray:
    """Unlike a normalised cut, this lets clusters differ in size as much as verb classes do."""
    distances = -squareform(affinities, checks=False)
    return fcluster(linkage(distances - distances.min(), "average"), k, "maxclust") - 1


def coarse(
    clusters: np.ndarray, vectors: np.ndarray, seen: np.ndarray, related: Relations, recipe: Recipe
) -> np.ndarray:
    """Each cluster's coarse cluster, by Ward's method, which keeps their sizes even. Opposites repel here too."""
    members = normalize(summing(clusters, np.log1p(seen) + 0.1), "l1")
    polarities = members @ related.polarities
    # The share of a cluster's uses that have an antonym in another.
    opposed = (normalize(summing(clusters, seen + 1), "l1") @ (related.antonyms @ members.T).sign()).toarray()
    squares = euclidean_distances(unit(members @ vectors), squared=True)
    squares += 2 * recipe.antonym * np.maximum(opposed, opposed.T)
    squares += recipe.opposite * (polarities[:, None] - polarities) ** 2
    k = min(recipe.coarse, max(len(squares) // NODES_A_CLUSTER, 2))
    return fcluster(linkage(squareform(np.sqrt(squares), checks=False), "ward"), k, "maxclust") - 1


def by_frequency(labels: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The same groups, numbered from the commonest."""
    labels = np.unique(labels, return_inverse=True)[1]
    return np.argsort(np.argsort(-np.bincount(labels, seen), kind="stable"))[labels]
