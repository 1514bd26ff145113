"""The kinds of text that are timed."""

import random
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

import srsly
from spacy.util import minibatch

from training.parsed import read_shard, shards
from training.steps import labelled

TWEETS, NEWS, BOOK = "tweets", "news", "a book"
FIRST = "They broke the ice at the party. Into the pot!"  # makes each component read its tables
BATCH = 256  # as in en_core_web_sm's config


def texts(manifest: Path, data: Path, words: int) -> dict[str, list[str]]:
    """About this many words of each kind. The book is one text."""
    docs = (doc for shard in reversed(shards(manifest)) for doc in read_shard(shard))
    news, fiction = tee((doc.user_data.get("source"), doc.text) for doc in docs)
    return {
        TWEETS: _take(_shuffled(data, "tasks/sentiment.jsonl.gz"), words),
        NEWS: _take((text for source, text in news if source == "oanc_slate"), words),
        BOOK: ["\n\n".join(_take((text for source, text in fiction if source == "standardebooks"), words))],
    }


def warm_up(data: Path) -> list[str]:
    """Other texts, for everything to read before it is timed: what is loaded on first use belongs to the start."""
    return [FIRST, *_take(_shuffled(data, "idioms/magpie_sentences.jsonl.gz"), 1_500)]


def turns(kinds: dict[str, list[str]]) -> Iterator[tuple[str, list[list[str]]]]:
    """A row's name and its batches. Half of the texts go through `nlp.pipe` and half singly, so each is seen once."""
    for kind, texts in kinds.items():
        if len(texts) < 4:
            yield kind, [[text] for text in texts]
        else:
            yield f"{kind}, `nlp.pipe`", list(minibatch(texts[::2], BATCH))
            yield f"{kind}, `nlp(text)`", [[text] for text in texts[1::2]]


def shortened(texts: list[str], share: float) -> list[str]:
    """Fewer texts, or the beginnings of a few long ones."""
    if len(texts) * share >= 4:
        return texts[: round(len(texts) * share)]
    return [text[: round(len(text) * share)] for text in texts]


def _shuffled(data: Path, name: str) -> list[str]:
    found = [row["text"] for row in srsly.read_gzip_jsonl(labelled(data, name))]
    random.Random(0).shuffle(found)
    return found


def _take(texts: Iterable[str], words: int) -> list[str]:
    taken = []
    for text in texts:
        taken.append(text)
        words -= len(text.split())
        if words <= 0:
            break
    return taken
