"""Vectors for WordNet's glosses and verbs. They are kept in the lexicon, so that a build needs no model for them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from tqdm import trange

from spacy_verbpred.language import inflection
from spacy_verbpred.storage.pipe import load_pipeline

from .matrices import quantised, unit

DIMENSIONS = 128
BATCH, PIECES = 64, 40


def of_glosses(synsets: Sequence[Any], model: str) -> np.ndarray:
    """The mean of a sentence model's vectors over a synset's first words, its definition and an example."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    texts = [
        f"{', '.join(one.lemma_names()[:3])}: {one.definition()}; {''.join(one.examples()[:1])}".replace("_", " ")
        for one in synsets
    ]
    tokenizer, network = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model)
    vectors = np.zeros((len(texts), network.config.hidden_size), dtype=np.float32)
    by_length = np.argsort(list(map(len, tokenizer(texts).input_ids)), kind="stable")
    for start in trange(0, len(texts), BATCH, desc="glosses"):
        rows = by_length[start : start + BATCH]
        batch = tokenizer(
            [texts[i] for i in rows], padding=True, truncation=True, max_length=PIECES, return_tensors="pt"
        )
        with torch.inference_mode():
            vectors[rows] = (network(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(dim=1).numpy()
    return _compact(vectors)


def of_verbs(verbs: Iterable[str], pipeline: str) -> tuple[list[str], np.ndarray]:
    """Mostly from the -ed and -ing forms, since the bare form is often a noun too."""
    vocab = load_pipeline(pipeline).vocab
    vectors = {}
    for verb in (verb for verb in verbs if " " not in verb):
        forms = sorted({inflection.inflect(verb, tag) for tag in ("VBD", "VBN", "VBG")})
        vector = unit(np.array([vocab.get_vector(form) for form in forms])).sum(axis=0)
        vector += 0.5 * unit(np.asarray(vocab.get_vector(verb)))
        if vector.any():
            vectors[verb] = vector
    return list(vectors), _compact(np.array(list(vectors.values())))


def _compact(vectors: np.ndarray) -> np.ndarray:
    return quantised(PCA(DIMENSIONS, random_state=0).fit_transform(unit(vectors)))
