"""lm_surprisal against GPT-2's published word surprisals, and against minicons's time (pip install minicons)."""

import random
from collections import deque
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.util import minibatch

from benchmarks.timing import seconds
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline
from training.fragments import data as public
from training.steps import run

from .detection import gold

LM = "distilbert/distilgpt2"
STORY = (
    "Annika and Jenny share a flat, and tonight they want to cook pasta for their friends. Annika has put a pot with "
    "water on the stove, and then she has turned the stove on. Jenny has been chopping onions for the sauce. After a "
    "few minutes, the water has started to boil. Now Annika says to Jenny:"
)


def published(nlp: Language, data: Path) -> None:
    pipe: Any = nlp.create_pipe(
        "fragment_surprisal", config={"lm": "openai-community/gpt2", "boundary_correction": False}
    )
    rows = public.read(data, "gpt2_surprisal")
    gaps = []
    for row, doc in zip(rows, pipe.pipe(nlp.pipe(row["text"] for row in rows)), strict=True):
        gaps += abs(np.array([word._.lm_surprisal for word in doc._.lm_words]) - row["bits"]).tolist()
    print(f"Largest gap to the published values of {len(gaps)} words: {max(gaps):.4f} bit")


def race(nlp: Language, texts: list[str], story: str) -> None:
    """Both apply the boundary correction. Our time includes the component's other work, and encoding the story."""
    from minicons.scorer import IncrementalLMScorer

    peer = IncrementalLMScorer(LM)
    pipe: Any = nlp.create_pipe("fragment_surprisal", config={"lm": LM})
    pipe(nlp("Warm up."))
    peer.token_score(["Warm up."])
    docs = list(nlp.pipe(texts))
    pipe.story = story

    def theirs(size: int) -> None:
        for batch in minibatch(texts, size):
            if story:
                peer.conditional_score([story] * len(batch), batch, bos_token=True, bow_correction=True)
            else:
                peer.token_score(batch, surprisal=True, base_two=True, bos_token=True, bow_correction=True)

    ours = seconds(lambda: deque(pipe.pipe(docs), 0))
    ratios = [f"{seconds(partial(theirs, size)) / ours:.1f} times minicons in batches of {size}" for size in (1, 8, 32)]
    print(f"{len(texts)} texts, {'with' if story else 'no'} story: {ours:.1f} s; {'; '.join(ratios)}")


def main(data: Path = Path("data"), check: bool = True, n: int = 96) -> None:
    nlp, chance = load_pipeline(PIPELINE), random.Random(0)
    if check:
        published(nlp, data)
    race(nlp, chance.sample([text for text, _ in gold(data / "verbs" / "en_ewt-ud-dev.conllu.gz")], n), "")
    steps = [
        step for row in public.read(data, "descript") if row["scenario"] == "cooking pasta" for step in row["events"]
    ]
    race(nlp, chance.sample(steps, n // 3), STORY)


if __name__ == "__main__":
    run(main)
