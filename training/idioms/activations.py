"""The frozen transformer's vector for each use, kept on disk so that an interrupted run loses one chunk at most."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
from spacy.util import minibatch
from tqdm import tqdm

from spacy_verbpred.idioms.transformer import Snippet, Transformer
from training.cache import cached

CHUNK = 2048


def encode(snippets: Sequence[Snippet], name: str, layers: int, folder: Path) -> np.ndarray:
    transformer = cache(partial(Transformer, name, layers))

    def write(chunk: list[Snippet], path: Path) -> None:
        np.save(path, transformer()(chunk).astype(np.float16))

    chunks = minibatch(tqdm(snippets, desc="Encoding", unit="use"), CHUNK)
    paths = [cached(folder, ".npy", partial(write, chunk), name, layers, chunk, code=write) for chunk in chunks]
    return np.concatenate(list(map(np.load, paths)), dtype=np.float32)
