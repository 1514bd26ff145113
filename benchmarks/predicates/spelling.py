"""The spelling normaliser on W-NUT 2015's tweets.

python -m benchmarks.predicates.spelling --data DIR
"""

import gzip
from pathlib import Path

from spacy_verbpred.social.spelling import Speller
from training import steps


def main(data: Path = Path("data"), split: str = "dev") -> None:
    speller = Speller.load()
    with gzip.open(steps.labelled(data, f"verbs/lexnorm-{split}.norm.gz"), "rt", encoding="utf-8") as file:
        pairs = [row for row in (line.rstrip("\n").split("\t") for line in file) if len(row) == 2]
    # Splitting a word, or giving it its apostrophe, is the tokenizer's work.
    words = [(typed, gold, speller.standard(typed, recase=False).lower()) for typed, gold in pairs if gold.isalpha()]
    right = sum(typed != gold == ours for typed, gold, ours in words)
    changed, wrong = sum(typed != ours for typed, _, ours in words), sum(typed != gold for typed, gold, _ in words)
    print(f"{wrong} of {len(words)} words need a change: precision {right / changed:.3f}, recall {right / wrong:.3f}")


if __name__ == "__main__":
    steps.run(main)
