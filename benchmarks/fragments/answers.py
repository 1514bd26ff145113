"""Completions from the turn before, on answers that were written before the rules and not tuned on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language

from spacy_verbpred.fragments.model import Completion
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline
from training.steps import run

HELD_OUT = Path(__file__).with_suffix(".jsonl")


def first_completions(nlp: Language, cases: list[dict[str, Any]]) -> Iterator[Completion | None]:
    """Of each case's last sentence."""
    docs = [nlp.make_doc(case["text"]) for case in cases]
    for doc, case in zip(docs, cases, strict=True):
        doc._.story = case.get("story")
    for doc in nlp.pipe(docs):
        yield next(iter(list(doc.sents)[-1]._.completions), None)


def main(cases: Path = HELD_OUT, model: str = PIPELINE, errors: bool = False) -> None:
    """A message is right if it holds the words of `has`, and a text if it is `sentence`, letter for letter."""
    nlp = load_pipeline(model)
    nlp.add_pipe("fragment_surprisal")
    rows: list[Any] = list(srsly.read_jsonl(cases))
    messages = texts = 0
    for row, found in zip(rows, first_completions(nlp, rows), strict=True):
        has_words = not found if row["has"] is None else bool(found and set(row["has"]) <= set(found.message))
        has_text = row.get("sentence") == (found and found.text)
        messages, texts = messages + has_words, texts + has_text
        if errors and not (has_words and has_text):
            print(f"{row.get('story', '')} {row['text']!r} -> {found and (found.text, found.message)}")
    print(f"Of {len(rows)} answers, the first message is right for {messages}, and its text for {texts}")


if __name__ == "__main__":
    run(main)
