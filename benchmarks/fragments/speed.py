"""The component's time as a share of en_core_web_sm's, on tweets, news and a long text."""

import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import srsly

from training.parsed import read_shard, shards
from training.steps import run

REPEATS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def texts_of(parsed: Path, source: str, n: int) -> list[str]:
    docs = (doc for shard in shards(parsed) for doc in read_shard(shard) if doc.user_data.get("source") == source)
    return [doc.text for doc in islice(docs, n)]


def main(parsed: Path, data: Path = Path("data")) -> None:
    tweets = [row["text"] for row in islice(srsly.read_gzip_jsonl(data / "tasks" / "sentiment.jsonl.gz"), 1_500)]
    kinds = {
        "tweets": tweets,
        "news": texts_of(parsed, "oanc_slate", 40),
        "one long text": ["\n\n".join(texts_of(parsed, "standardebooks", 25))],
    }
    spacy.load("en_core_web_sm")
    loading = seconds(lambda: spacy.load("en_core_web_sm"))
    nlp, other = spacy.load("en_core_web_sm"), spacy.load("en_core_web_sm")
    first = nlp("Into the pot!")
    adding = seconds(lambda: other.add_pipe("fragment_surprisal")(first))
    print(f"Adding the component and reading its tables: {adding / loading:.0%} of loading the pipeline")
    pipes: dict[str, Any] = {
        "default": other.get_pipe("fragment_surprisal"),
        "auto": other.add_pipe("fragment_surprisal", "auto", config={"script": "auto"}),
    }
    for kind, texts in kinds.items():
        docs: list[Any] = []
        base = seconds(lambda: docs.extend(nlp.pipe(texts)))  # noqa: B023
        shares = []
        for name, pipe in pipes.items():
            times = []
            for _ in range(REPEATS):
                for doc in docs:
                    doc.user_data.clear()
                times.append(seconds(lambda: deque(pipe.pipe(docs), 0)))  # noqa: B023
            shares.append(f"{name} {sorted(times)[REPEATS // 2] / base:.1%}")
        print(f"nlp.pipe, {kind} ({sum(map(len, docs)):,} tokens): {', '.join(shares)}")
    base = added = 0.0
    for text in tweets[:300]:
        docs = []
        base += seconds(lambda: docs.append(nlp(text)))  # noqa: B023
        added += seconds(lambda: pipes["default"](docs[0]))  # noqa: B023
    print(f"nlp(text), tweets: default {added / base:.1%}")


if __name__ == "__main__":
    run(main)
