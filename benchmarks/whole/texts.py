"""The kinds of text that are timed."""

import random
from collections.abc import Iterable
from itertools import tee
from pathlib import Path

import srsly

from training.parsed import read_shard, shards
from training.steps import labelled

TWEETS, NEWS, BOOK, IDIOMS = "tweets", "news", "a book", "an idiom a sentence"


def texts(manifest: Path, data: Path, words: int) -> dict[str, list[str]]:
    """About this many words of each kind. The book is one text."""
    docs = (doc for shard in reversed(shards(manifest)) for doc in read_shard(shard))
    news, fiction = tee((doc.user_data.get("source"), doc.text) for doc in docs)
    return {
        TWEETS: _take(_shuffled(data, "tasks/sentiment.jsonl.gz"), words),
        NEWS: _take((text for source, text in news if source == "oanc_slate"), words),
        BOOK: ["\n\n".join(_take((text for source, text in fiction if source == "standardebooks"), words))],
        IDIOMS: _take(_shuffled(data, "idioms/magpie_sentences.jsonl.gz"), words),
    }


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
