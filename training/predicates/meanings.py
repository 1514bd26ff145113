"""Vectors for WordNet's glosses and verbs. They ship in the lexicon, so that a build needs no model for them."""

from collections import defaultdict
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.extract import typed_verbs
from spacy_verbpred.predicates.kernels import kernels
from spacy_verbpred.predicates.signatures import slot
from spacy_verbpred.predicates.types import ArgumentTypes
from spacy_verbpred.predicates.verbs import KnownVerbs
from spacy_verbpred.storage.pipe import load_pipeline
from spacy_verbpred.storage.table import Table

DIMENSIONS = 160


def quantised(vectors: np.ndarray) -> np.ndarray:
    """Directions only, in a byte a dimension."""
    return np.round(127 * normalize(vectors, "max")).astype(np.int8)


def gloss_vectors(synsets: list[dict[str, Any]], encoder: str) -> np.ndarray:
    from .encoder import Encoder

    texts = [
        f"{', '.join(synset['words'][:3])}: {synset['gloss']}; {''.join(synset['examples'][:1])}" for synset in synsets
    ]
    return _compact(Encoder(encoder)([text.split()[:32] for text in texts], [None] * len(texts)))


def word_vectors(verbs: list[str], irregular: dict[str, str], pipeline: str) -> tuple[list[str], np.ndarray]:
    """Mostly from the -ed and -ing forms, since the bare form is often a noun too."""
    vocab = load_pipeline(pipeline).vocab
    listed = defaultdict(list)
    for form, verb in irregular.items():
        listed[verb].append(form)
    vectors = {}
    for verb in verbs:
        forms = {verb.removesuffix("e") + "ed", verb.removesuffix("e") + "ing", *listed[verb]}
        vector = normalize([vocab.get_vector(form) for form in sorted(forms)]).sum(axis=0)
        vector += 0.5 * normalize([vocab.get_vector(verb)])[0]
        if " " not in verb and vector.any():
            vectors[verb] = vector
    return list(vectors), _compact(np.array(list(vectors.values())))


def _compact(vectors: np.ndarray) -> np.ndarray:
    return quantised(PCA(DIMENSIONS, random_state=0).fit_transform(normalize(vectors.astype(np.float32))))


def example_signatures(synsets: list[dict[str, Any]], words: Table, pipeline: str) -> list[list[list[str]]]:
    """For each synset, the preposition, subject type and object type with which its examples use its verbs."""
    types, known = ArgumentTypes(words), KnownVerbs(words)
    examples = ((text, i) for i, synset in enumerate(synsets) for text in synset["examples"])
    found: list[list[list[str]]] = [[] for _ in synsets]
    for doc, i in load_pipeline(pipeline).pipe(examples, as_tuples=True):
        tree, verbs = Tree.of(doc), {word.partition(" ")[0] for word in synsets[i]["words"]}
        for kernel in kernels(tree, known):
            if kernel.lemma.partition(" ")[0] in verbs:
                for subject, subject_type, preposition, target, object_type, _ in typed_verbs(tree, kernel, types):
                    found[i].append(
                        [
                            preposition or "",
                            slot(subject is not None, subject_type),
                            slot(target is not None, object_type),
                        ]
                    )
    return found
