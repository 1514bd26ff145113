"""Build general.zip, the model that words are scored under when no script is named."""

from collections import Counter
from functools import partial
from math import log2
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from tqdm import tqdm

from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments.general import GeneralModel
from spacy_verbpred.fragments.unigram import GTMAX, good_turing
from spacy_verbpred.shards import map_shards
from spacy_verbpred.storage.table import Table

from ..parsed import shards, sources
from ..steps import run
from .corpus_messages import LONGEST, Messages, shard_messages

WORDS = 65_535  # so that an id takes two bytes
VERBS = 3


class Counts(NamedTuple):
    messages: int
    holders: np.ndarray  # how many messages hold each word
    follows: Any  # sparse: how many hold each pair in order
    objects: Any  # sparse: how often each noun is governed by each verb


def main(parsed: Path, output: Path, cache: Path, pairs: int = 2_700_000, jobs: int = 1, scheduler: str = "") -> None:
    """Count the corpus's messages, and keep at most the `pairs` most frequent pairs."""
    counts: Counter[str] = Counter()
    work, paths = partial(shard_messages, cache=cache.resolve()), [shard.resolve() for shard in shards(parsed)]
    for part in map_shards(work, paths, jobs=jobs, scheduler=scheduler, label="Messages"):
        counts.update(dict(zip(part.vocabulary.tolist(), np.bincount(part.words).tolist(), strict=True)))
    if not counts:
        raise InputError(f"The corpus in {parsed} has no content words to count. Give it more text.")
    words = sorted(counts, key=lambda word: (-counts[word], word))[:WORDS]
    messages, holders, follows, objects = _count(parsed, cache, words)
    bits, unseen = good_turing(counts)
    if len(words) < len(counts):
        # The words that were cut join the unseen ones, at their mean probability.
        cut = counts.keys() - set(words)
        unseen = log2(counts.total() * len(cut) / sum(counts[word] for word in cut))
    least = int(np.sort(follows.data)[-pairs - 1]) + 1 if follows.nnz > pairs else 1
    parts = {
        "words": " ".join(words),
        "totals": {"words": counts.total(), "messages": messages, "unseen_bits": unseen},
        "unigram_bits": np.array([bits[word] for word in words], np.float32),
        "holders": holders.astype(np.uint32),
        **_pairs(follows, holders, messages, least),
        **_verbs(objects),
    }
    settings = {"gtmax": GTMAX, "least_pair_count": least}
    sizes = {"messages": messages, "words": counts.total(), "types": len(words), "pairs": len(parts["pair_counts"])}
    Table.build(parts, kind=GeneralModel.KIND, sources=sources(parsed), settings=settings, counts=sizes).write(output)


def _count(parsed: Path, cache: Path, words: list[str]) -> Counts:
    size = len(words)
    ids = {word: index for index, word in enumerate(words)}
    messages, holders = 0, np.zeros(size, np.int64)
    follows, objects = (sparse.csr_array((size, size), dtype=np.int32) for _ in range(2))
    for shard in tqdm(shards(parsed), desc="Pairs", unit="shard"):
        part = shard_messages(shard, cache)
        to_id = np.array([ids.get(word, -1) for word in part.vocabulary.tolist()], np.int64)
        message, word = _known_words(part, to_id)
        messages += len(part.lengths)
        holders += np.bincount(_distinct(message * size + word) % size, minlength=size)
        follows += _matrix(*_pairs_held(message, word, size), size)
        governed = to_id[part.objects]
        nouns, verbs = governed[(governed >= 0).all(axis=1)].T
        objects += _matrix(nouns, verbs, size)
    return Counts(messages, holders, follows, objects)


def _known_words(part: Messages, to_id: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each use of a word that has an id, its message's number and that id."""
    message, word = np.repeat(np.arange(len(part.lengths)), part.lengths), to_id[part.words]
    return message[word >= 0], word[word >= 0]


def _pairs_held(message: np.ndarray, word: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and the second word of each pair, once for each message that holds it."""
    keys = []  # a message and its two words, as the digits of a number in base `size`
    for gap in range(1, LONGEST):
        first = np.flatnonzero(message[:-gap] == message[gap:])
        keys.append((message[first] * size + word[first]) * size + word[first + gap])
    pairs = _distinct(np.concatenate(keys)) % size**2
    return pairs // size, pairs % size


def _distinct(keys: np.ndarray) -> np.ndarray:
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=-1) > 0]


def _matrix(rows: np.ndarray, columns: np.ndarray, size: int) -> Any:
    return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=(size, size))


def _pairs(follows: Any, holders: np.ndarray, messages: int, least: int) -> dict[str, np.ndarray]:
    kept = follows.multiply(follows >= least).tocsr()
    kept.sort_indices()
    # A word's dropped pairs lend their count to all the words not kept after it, by how common each is.
    dropped = follows.sum(axis=1) - kept.sum(axis=1) + 1
    expected = holders * (holders.sum() - (kept > 0) @ holders + 1) / messages
    return {
        "pairs_per_word": np.diff(kept.indptr).astype(np.uint32),
        # Steps compress better than ids. They wrap around at each new word, as their running sum does.
        "second_steps": np.diff(kept.indices, prepend=0).astype(np.uint16),
        "pair_counts": kept.data.astype(np.min_scalar_type(kept.data.max(initial=0))),
        "back_off_bits": np.log2(np.maximum(expected / dropped, holders.max() / messages)).astype(np.float16),
    }


def _verbs(objects: Any) -> dict[str, np.ndarray]:
    """Each noun's commonest verbs with their counts, and the count of all its verbs."""
    verbs = np.zeros((objects.shape[0], VERBS), np.uint16)
    counts = np.zeros((objects.shape[0], VERBS + 1), np.uint32)
    for noun in np.flatnonzero(np.diff(objects.indptr)):
        row = slice(objects.indptr[noun], objects.indptr[noun + 1])
        best = np.lexsort((objects.indices[row], -objects.data[row]))[:VERBS]
        verbs[noun, : len(best)], counts[noun, : len(best)] = objects.indices[row][best], objects.data[row][best]
        counts[noun, -1] = objects.data[row].sum()
    return {"verbs": verbs, "verb_counts": counts}


if __name__ == "__main__":
    run(main)
