"""A shard of the corpus as arrays of message words, kept so that a stopped build resumes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_verbpred.fragments import english, lexicon
from spacy_verbpred.fragments.messages import sentences
from spacy_verbpred.fragments.words import NOUN, VERB, Word, without_pronouns

from ..cache import cached
from ..parsed import read_shard
from .held_out import is_held_out

LONGEST = 64  # longer sentences count as several messages, since pairs grow with the square
LONGEST_WORD = 39  # characters


class Messages(NamedTuple):
    vocabulary: np.ndarray
    words: np.ndarray
    lengths: np.ndarray
    objects: np.ndarray  # rows of a noun and the verb that governs it


def shard_messages(shard: Path, cache: Path) -> Messages:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **_extract(shard)._asdict())

    with np.load(cached(cache, ".npz", write, shard, lexicon.shipped().fingerprint)) as arrays:
        return Messages(**arrays)


def _extract(shard: Path) -> Messages:
    ids: dict[str, int] = {}
    words: list[int] = []
    lengths: list[int] = []
    objects: list[tuple[int, int]] = []
    for doc in read_shard(shard):
        for sentence in [] if is_held_out(doc) else sentences(doc):
            known = [word for word in without_pronouns(sentence.words) if len(word.text) <= LONGEST_WORD]
            words += [ids.setdefault(word.text, len(ids)) for word in known]
            lengths += [min(LONGEST, len(known) - start) for start in range(0, len(known), LONGEST)]
            objects += [(ids[noun.text], ids[verb]) for noun, verb in governed(doc, known)]
    return Messages(
        np.array(list(ids), str),
        np.array(words, np.int32),
        np.array(lengths, np.int32),
        np.array(objects, np.int32).reshape(-1, 2),
    )


def governed(doc: Doc, words: list[Word]) -> list[tuple[Word, str]]:
    """Each noun that follows its verb, with that verb."""
    verbs: dict[int, str] = {}
    found = []
    for word in words:
        if word.kind == VERB:
            verbs[word.token] = word.text
        elif verbs and word.kind == NOUN:
            verb = english.governor(doc[word.token])
            if verb is not None and verb.i in verbs:
                found.append((word, verbs[verb.i]))
    return found
