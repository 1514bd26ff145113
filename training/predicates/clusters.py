"""Algorithm 2: cluster senses across verbs, with WordNet's synonyms drawn together and its antonyms kept apart."""

import numpy as np
import scipy.sparse as sp
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from spacy_verbpred.storage.table import Table

from .matrices import links, matrix, summing, unit
from .recipe import Recipe
from .senses import CERTAIN, Senses
from .signatures import MIN_SEEN, require_enough
from .spectral import cut

MIN_SEEN_WITH_PARTICLE = 100
MAX_NODES = 15_000
NODES_A_CLUSTER = 3  # at least, on average, so that a small corpus gets fewer clusters
NEIGHBOURS = 30
VULGAR = ["fuck", "shit", "piss"]
CROWDING = 2.0
LIKELY = 0.4  # beside the likeliest synset, the chance above which two senses count as synonyms or antonyms


def find(senses: Senses, vectors: np.ndarray, lexicon: Table, recipe: Recipe, seed: int) -> np.ndarray:
    """Each sense's cluster. The commonest cluster is number 0."""
    needed = np.where(np.char.find(senses.verbs, " ") < 0, MIN_SEEN, MIN_SEEN_WITH_PARTICLE)
    support = senses.support * senses.leading * (senses.support >= needed)
    nodes = np.argsort(-support, kind="stable")[: min(MAX_NODES, np.count_nonzero(support))]
    require_enough(len(nodes))
    k = min(recipe.clusters, len(nodes) // NODES_A_CLUSTER)
    signs = thesaurus(senses, nodes, lexicon, recipe)
    if recipe.method == "spectral":
        labels = signed_cut(vectors[nodes], signs[nodes], k, seed)
    else:
        labels = average_linkage(vectors[nodes], signs[nodes], k, support[nodes])
    members = normalize(summing(labels), "l1")
    fit = vectors @ unit(members @ vectors[nodes]).T
    fit += (signs @ members.T).toarray()
    best = fit.argmax(axis=1)
    best[nodes] = labels
    # A sense leaves its verb's cluster only if it surely means something else.
    home = best[senses.main]
    leaves = (fit[np.arange(len(fit)), home] < recipe.leave_below) & (senses.certainty > CERTAIN)
    # Nor for a vulgar one, where a wrong guess would offend.
    leaves &= ~np.isin(best, labels[np.isin(np.take(senses.verbs, nodes), VULGAR)])
    return by_frequency(np.where(leaves, best, home), senses.seen)


def thesaurus(senses: Senses, nodes: np.ndarray, lexicon: Table, recipe: Recipe) -> sp.csr_matrix:
    """The signed weight between each sense and each node: by their likely synsets, or by any synset of their verbs."""
    meant, listed = normalize(senses.synsets, "max"), lexicon["verbs"]
    if not recipe.whole_verbs:
        entries = ((i, synset, 1) for i, verb in enumerate(senses.verbs) for synset, *_ in listed.get(verb, []))
        meant = matrix(entries, meant.shape)
    meant = meant.multiply(meant > LIKELY).tocsr()
    opposite = links(lexicon["synsets"], "antonyms")
    antonyms = meant @ (opposite + opposite.T).sign() @ meant[nodes].T > LIKELY
    synonyms = ((meant @ meant[nodes].T > LIKELY) > antonyms).tocoo()
    verbs = np.unique(senses.verbs, return_inverse=True)[1]
    synonyms.data &= verbs[synonyms.row] != verbs[nodes[synonyms.col]]
    return (recipe.synonym * synonyms - recipe.antonym * antonyms).astype(np.float32).tocsr()


def signed_cut(vectors: np.ndarray, signs: sp.csr_matrix, k: int, seed: int) -> np.ndarray:
    """The paper's: a radial basis function over near neighbours, times one plus the thesaurus's signed weights."""
    graph = kneighbors_graph(vectors, min(NEIGHBOURS, len(vectors) - 1), mode="distance")
    width = np.mean(graph.data**2) or 1
    graph.data[:] = 1
    # A thesaurus edge counts even between senses that aren't neighbours.
    rows, columns = (graph + graph.T + abs(signs)).nonzero()
    closeness = [
        np.square(vectors[rows[start : start + 50_000]] - vectors[columns[start : start + 50_000]]).sum(axis=1)
        for start in range(0, len(rows), 50_000)
    ]
    weights = sp.csr_matrix((np.exp(-np.concatenate(closeness) / width), (rows, columns)), signs.shape)
    return cut(weights + weights.multiply(signs), k, seed)


def average_linkage(vectors: np.ndarray, signs: sp.csr_matrix, k: int, seen: np.ndarray) -> np.ndarray:
    """Unlike a normalised cut, this lets clusters differ in size as much as verb classes do."""
    # Two very common verbs have evidence enough to stand apart, and together they would swamp their cluster.
    bulk = CROWDING * np.sqrt(seen / seen.max(), dtype=np.float32)
    distances = np.minimum.outer(bulk, bulk) - vectors @ vectors.T
    rows, columns, values = sp.find(signs)
    distances[rows, columns] -= values
    distances -= distances.min()
    return fcluster(linkage(squareform(distances, checks=False), "average"), k, "maxclust") - 1


def coarse(clusters: np.ndarray, vectors: np.ndarray, seen: np.ndarray, k: int) -> np.ndarray:
    """Each cluster's coarse cluster, by Ward's method, which keeps their sizes even."""
    centroids = unit(summing(clusters, np.log1p(seen) + 0.1) @ vectors)
    k = min(k, max(len(centroids) // NODES_A_CLUSTER, 2))
    return by_frequency(fcluster(linkage(centroids, "ward"), k, "maxclust"), np.bincount(clusters, seen))


def by_frequency(labels: np.ndarray, seen: np.ndarray) -> np.ndarray:
    labels = np.unique(labels, return_inverse=True)[1]
    return np.argsort(np.argsort(-np.bincount(labels, seen), kind="stable"))[labels]
