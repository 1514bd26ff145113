"""The kinds of text that are timed."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly

from training.parsed import read_shard, shards
from training.steps import labelled

TWEETS, NEWS, BOOK, IDIOMS = "tweets", "news", "a book", "an idiom a sentence"


def texts(manifest: Path, data: Path, words: int) -> dict[str, list[str]]:
    """About this many words of each kind. The book is one text."""
    return {
        TWEETS: _take(_shuffled(data, "tasks/sentiment.jsonl.gz"), words),
        NEWS: _take(_source(manifest, "oanc_slate"), words),
        BOOK: ["\n\n".join(_take(_source(manifest, "standardebooks"), words))],
        IDIOMS: _take(_shuffled(data, "idioms/magpie_sentences.jsonl.gz"), words),
    }


def _shuffled(data: Path, name: str) -> list[str]:
    found = [row["text"] for row in srsly.read_gzip_jsonl(labelled(data, name))]
    random.Random(0).shuffle(found)
    return found


def _source(manifest: Path, source: str) -> Iterator[str]:
    docs = (doc for shard in reversed(shards(manifest)) for doc in read_shard(shard))
    return (doc.text for doc in docs if doc.user_data.get("source") == source)


def _take(texts: Iterable[str], words: int) -> list[str]:
    taken = []
    for text in texts:
        taken.append(text)
        words -= len(text.split())
        if words <= 0:
            break
    return taken
