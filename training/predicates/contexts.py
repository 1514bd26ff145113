"""Read a sample of each verb's uses with the encoder, which says what the verb means there."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp
import spacy
from scipy.special import softmax
from spacy.strings import get_string_id
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from tqdm import tqdm

from spacy_verbpred.encoder import Encoder, Reading
from spacy_verbpred.files.atomic import replacing

from .. import parsed, steps
from ..cache import cached
from . import labelled, signatures
from .matrices import one_hot, summing, unit

BEFORE, AFTER = 7, 9  # tokens around the verb
BATCH = 500
FOR_AN_OBJECT, USUAL = 3, 12  # the fewest uses to read for each kind of object that a verb has this often
MEANINGS = 5  # kept for each use
SHARPNESS = 20  # of the softmax over cosines, for a verb that WordNet lacks


class Contexts(NamedTuple):
    meanings: sp.csr_matrix  # each use's probabilities
    vectors: np.ndarray  # each use's
    uses: np.ndarray  # these two list each use with each of its typed verbs
    typed: np.ndarray

    def of_typed(self, count: int) -> sp.csr_matrix:
        """From each of so many typed verbs to its uses."""
        return (one_hot(self.typed, count).T @ one_hot(self.uses, len(self.vectors))).tocsr()

    def typed_vectors(self, typed: pd.DataFrame, count: int) -> np.ndarray:
        """For some of the typed verbs: the mean of their own uses, and of their verb's in case they have none."""
        own, verbs = self.of_typed(count)[typed.index] @ self.vectors, pd.factorize(typed.verb)[0]
        return unit(own + unit(summing(verbs) @ own)[verbs]) if len(own) else own


class Sample:
    """Chooses the uses to read, a shard at a time. Rare kinds of object get more than their share."""

    def __init__(self, typed: pd.DataFrame, examples: float) -> None:
        senses = typed.verb.map(Counter(sense.verb for sense in labelled.senses())).clip(lower=1)
        wanted = examples * senses * np.sqrt(typed.groupby("verb").seen.transform("sum")) + 2
        by_object = typed.groupby(["verb", "preposition", "object_type"])
        seen = by_object.seen.transform("sum")
        rarity = seen**-0.4
        self._chances = (wanted * rarity / (rarity * typed.seen).groupby(typed.verb).transform("sum")).to_numpy()
        # An unread kind of object would take the verb's commonest sense, and "beat the eggs" would mean defeat.
        self._objects = by_object.ngroup().to_numpy()
        self._owed = np.zeros(by_object.ngroups, dtype=int)
        self._owed[self._objects[(senses > 1) & (seen >= USUAL)]] = FOR_AN_OBJECT

    def draw(self, uses: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Whether to read each use, given as the number of its typed verb."""
        objects = self._objects[uses]
        is_owed = pd.Series(objects).groupby(objects).cumcount().to_numpy() < self._owed[objects]
        drawn = is_owed | (random.random(len(uses)) < self._chances[uses])
        self._owed -= np.bincount(objects[drawn], minlength=len(self._owed))
        return drawn


def main(
    manifest: Path, listing: Path, chosen: Path, out: Path, network: str = "", examples: float = 1, seed: int = 0
) -> None:
    """A verb seen n times gets EXAMPLES times the root of n uses for each sense. NETWORK is an encoder's file."""
    encoder, sample = Encoder.load(network or None), Sample(signatures.typed_verbs(chosen), examples)
    shards = parsed.shards(manifest)
    parts: list[dict[str, np.ndarray]] = []
    for number, predicates in enumerate(tqdm(signatures.predicates(listing, chosen), "contexts", len(shards))):
        mains = predicates[predicates.main]
        drawn = sample.draw(mains.typed.to_numpy(), np.random.default_rng([seed, number]))
        places = mains.loc[drawn, ["doc", "token"]].reset_index(drop=True)
        write = partial(_write, encoder, shards[number], places.to_numpy().tolist())
        path = cached(out.with_suffix(""), ".npz", write, encoder.fingerprint, shards[number], write.args[2], code=main)
        typed = places.reset_index(names="use").merge(predicates)
        earlier = sum(len(part["vectors"]) for part in parts)
        parts.append({**np.load(path), "uses": typed.use.to_numpy() + earlier, "typed": typed.typed.to_numpy()})
    arrays: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    with replacing(out) as scratch:
        np.savez(scratch, **arrays)
    steps.write_json(out.with_suffix(".json"), {"encoder": encoder.fingerprint, "uses": len(arrays["vectors"])})


def read(path: Path, meanings: int) -> Contexts:
    stored = np.load(path)
    numbers, vectors = stored["meanings"], unit(stored["vectors"])
    places = np.arange(len(numbers)).repeat(MEANINGS), numbers.ravel()
    probabilities = sp.csr_matrix((stored["probabilities"].ravel(), places), (len(numbers), meanings))
    probabilities.eliminate_zeros()
    return Contexts(probabilities, unit(vectors - vectors.mean(axis=0)), stored["uses"], stored["typed"])


def _write(encoder: Encoder, shard: Path, places: list[list[int]], path: Path) -> None:
    meanings, probabilities = np.zeros((len(places), MEANINGS), np.int32), np.zeros((len(places), MEANINGS), np.float32)
    vectors = np.zeros((len(places), encoder.sense_vectors.shape[1]), dtype=np.float16)
    directions = unit(encoder.sense_vectors)
    for use, (reading, offset) in enumerate(_readings(encoder, _passages(shard, places))):
        if (verb := bisect_right(reading.tree.offset, offset) - 1) >= 0:
            vectors[use] = vector = unit(reading.sense_vector(verb))
            found = reading.meanings(verb)[:MEANINGS] or _resembling(directions @ vector)
            meanings[use, : len(found)], probabilities[use, : len(found)] = zip(*found, strict=True)
    np.savez(path, meanings=meanings, probabilities=probabilities, vectors=vectors)


def _readings(encoder: Encoder, passages: Iterator[tuple[Doc, int]]) -> Iterator[tuple[Reading, int]]:
    for batch in minibatch(passages, BATCH):
        docs, offsets = zip(*batch, strict=True)
        yield from zip(encoder.read_all(docs), offsets, strict=True)


def _resembling(cosines: np.ndarray) -> list[tuple[int, float]]:
    nearest = np.argpartition(-cosines, MEANINGS)[:MEANINGS]
    return list(zip(nearest, softmax(SHARPNESS * cosines[nearest]), strict=True))


def _passages(shard: Path, places: list[list[int]]) -> Iterator[tuple[Doc, int]]:
    """The tokens around each verb, and its offset among them. Making the shard's own Docs would take far longer."""
    docs, vocab = DocBin().from_disk(shard), spacy.blank("en").vocab
    strings = {get_string_id(string): string for string in docs.strings}
    for doc, token in places:
        around = slice(max(token - BEFORE, 0), token + AFTER + 1)
        words = [strings[key] for key in docs.tokens[doc][around, 0].tolist()]
        passage = Doc(vocab, words=words, spaces=docs.spaces[doc][around, 0].tolist())
        yield passage, passage[token - around.start].idx


if __name__ == "__main__":
    steps.run(main)
