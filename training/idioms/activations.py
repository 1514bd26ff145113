"""The frozen encoder's output, kept on disk so that each text is encoded once."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import srsly
from tqdm import tqdm

from spacy_verbpred.idioms.encoder import Encoded, Encoder
from training.steps import checksum

CHUNK = 2048


def encode(texts: Sequence[str], name: str, layers: int, cache: Path) -> list[Encoded]:
    """Encode in half precision. An interrupted run loses one chunk at most."""
    keys = [checksum(name, layers, text) for text in texts]
    cache.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache / "activations.sqlite")) as store:
        store.execute("CREATE TABLE IF NOT EXISTS encoded (key TEXT PRIMARY KEY, value BLOB)")
        stored = {key for (key,) in store.execute("SELECT key FROM encoded")}
        missing = list({key: text for key, text in zip(keys, texts, strict=True) if key not in stored}.items())
        if missing:
            encoder = Encoder(name, layers)
            for start in tqdm(range(0, len(missing), CHUNK), desc="Encoding", unit="chunk"):
                chunk = missing[start : start + CHUNK]
                with store:
                    for index, (vectors, ranges) in encoder([text for _, text in chunk]):
                        value = srsly.msgpack_dumps([vectors.astype(np.float16), ranges])
                        store.execute("INSERT INTO encoded VALUES (?, ?)", (chunk[index][0], value))
        rows = (store.execute("SELECT value FROM encoded WHERE key = ?", (key,)).fetchone() for key in keys)
        return [Encoded(*srsly.msgpack_loads(value)) for (value,) in rows]
