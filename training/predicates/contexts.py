"""Contextual vectors of verbs, from a sample of their uses in the corpus."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from spacy.tokens import Token
from tqdm import tqdm

from spacy_verbpred.files.atomic import replacing

from .. import parsed, steps
from . import signatures

if TYPE_CHECKING:
    from .encoder import Encoder

USE = ["verb", "preposition", "object_type"]
PLACE = ["shard", "doc", "token"]
BEFORE, AFTER = 4, 6  # words around the verb


def main(
    manifest: Path,
    listing: Path,
    chosen: Path,
    out: Path,
    encoder: str = "none",
    examples: float = 1.5,
    seed: int = 0,
) -> None:
    """A verb seen n times gets EXAMPLES times the root of n examples. With no ENCODER, the view stays empty."""
    picked = sample(signatures.predicates(listing, chosen), examples, seed)
    vectors = np.zeros((len(picked), 0))
    if encoder != "none" and len(picked):
        load = cache(partial(_load, encoder))
        shards, folder = parsed.shards(manifest), out.with_suffix("")
        parts = []
        for number, group in tqdm(picked.groupby("shard"), "contexts", unit="shard"):
            shard, places = shards[number], group[["doc", "token"]].to_numpy().tolist()
            parts.append(_kept(folder, [encoder, shard, places], partial(_encode_uses, load, shard, places)))
        vectors = np.concatenate(parts)
    with replacing(out) as scratch:
        np.savez(scratch, typed=picked.typed.to_numpy(), vectors=vectors)
    steps.write_json(out.with_suffix(".json"), {"encoder": encoder, "examples": vectors.size and len(vectors)})


def sample(predicates: pd.DataFrame, examples: float, seed: int) -> pd.DataFrame:
    """Share each verb's examples among its kinds of object by the root of their counts, so that rare uses get some."""
    uses = predicates.loc[predicates.main, [*USE, *PLACE, "typed"]].sample(frac=1, random_state=seed)
    kinds = uses.groupby(USE, observed=True)
    uses["claim"] = kinds.typed.transform("size") / (kinds.cumcount() + 1) ** 2
    verbs = uses.sort_values("claim", ascending=False, kind="stable").groupby("verb", observed=True)
    wanted = verbs.cumcount() < examples * np.sqrt(verbs.typed.transform("size")) + 2
    return uses[wanted.reindex(uses.index)].sort_values(PLACE)


def _load(name: str) -> "Encoder":
    from .encoder import Encoder

    return Encoder(name)


def _kept(folder: Path, inputs: list[object], compute: Callable[[], np.ndarray]) -> np.ndarray:
    path = folder / f"{steps.checksum(*inputs)}.npy"
    if not path.exists():
        with replacing(path) as scratch:
            np.save(scratch, compute())
    return np.load(path)


def _encode_uses(load: Callable[[], "Encoder"], shard: Path, places: list[list[int]]) -> np.ndarray:
    docs = list(parsed.read_shard(shard))
    passages, targets = zip(*(_window(docs[doc][token]) for doc, token in places), strict=True)
    return load()(passages, targets)


def _window(verb: Token) -> tuple[list[str], int]:
    sentence = verb.sent
    around = verb.doc[max(sentence.start, verb.i - BEFORE) : min(sentence.end, verb.i + AFTER + 1)]
    words = [token for token in around if not token.is_space or token == verb]
    return [token.text[:30] for token in words], words.index(verb)


if __name__ == "__main__":
    steps.run(main)
