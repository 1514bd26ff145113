"""Describing each verb synset by numbers, from WordNet's glosses and frames. The glosses themselves are not kept."""

from pathlib import Path

import numpy as np
import torch
from nltk.corpus import wordnet
from sklearn.feature_extraction import DictVectorizer
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer

from ..cache import cached

NEIGHBOURS = 0.5  # what the synsets above count for, and those below and beside


def vectors(names: list[str], pretrained: str, width: int, folder: Path) -> tuple[Tensor, Tensor]:
    """The vectors in their main `width` directions, and those directions in the pretrained network's space."""

    def write(path: Path) -> None:
        np.save(path, _encoded(names, pretrained))

    encoded = torch.from_numpy(np.load(cached(folder, ".npy", write, names, pretrained)))
    own = normalize(encoded - encoded.mean(0))
    numbers = {wordnet.synset(name): i for i, name in enumerate(names)}

    def mean(synsets: list, otherwise: int) -> Tensor:
        return own[[numbers[synset] for synset in synsets if synset in numbers] or [otherwise]].mean(0)

    around = [mean(s.hypernyms(), i) + mean(s.hyponyms() + s.verb_groups(), i) for s, i in numbers.items()]
    smoothed = normalize(own + NEIGHBOURS * torch.stack(around))
    directions = torch.linalg.svd(smoothed, full_matrices=False).Vh[:width]
    return smoothed @ directions.T, directions


def traits(names: list[str]) -> Tensor:
    """Each synset's file, such as verb.motion, and its sentence frames, which say what arguments it takes."""
    synsets = map(wordnet.synset, names)
    listed = [dict.fromkeys([synset.lexname(), *map(str, synset.frame_ids())], 1) for synset in synsets]
    return torch.tensor(DictVectorizer(dtype=np.float32, sparse=False).fit_transform(listed))


@torch.inference_mode()
def _encoded(synsets: list[str], pretrained: str) -> np.ndarray:
    tokenizer, model = AutoTokenizer.from_pretrained(pretrained), AutoModel.from_pretrained(pretrained)
    texts = [f"{', '.join(s.lemma_names()).replace('_', ' ')}: {s.definition()}" for s in map(wordnet.synset, synsets)]
    vectors = np.zeros((len(texts), model.config.hidden_size), dtype=np.float32)
    for alike in np.array_split(np.argsort(list(map(len, texts))), len(texts) // 128 + 1):
        pieces = tokenizer([texts[i] for i in alike], padding=True, return_tensors="pt")
        present = pieces["attention_mask"][..., None]
        vectors[alike] = ((model(**pieces).last_hidden_state * present).sum(1) / present.sum(1)).numpy()
    return vectors
