"""Figures that need the learned method trained anew: on seen idioms, and on idioms kept even from the encoder."""

import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.idioms.common import CACHE, component, dev, quality, show
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.model import KIND, Found, IdiomModel
from spacy_verbpred.storage.table import Table
from training.idioms import candidates as unlabelled
from training.idioms import labelled, vocabulary
from training.idioms.train import ENCODER, LAYERS, Teacher, locate, train
from training.steps import run


def main(data: Path = Path("data"), cache: Path = CACHE, candidates: Path = CACHE / "candidates.spacy") -> None:
    """Train on a random nine tenths of the train split, without any corpus use of a dev idiom."""
    matcher, words = Matcher(component().idioms), vocabulary.build(None, "")
    uses = labelled.read(data / labelled.SENTENCES, "train")
    pairs = list(zip(uses, labelled.parse(uses, "en_core_web_sm", cache), strict=True))
    random.Random(0).shuffle(pairs)
    tests = {
        "seen idioms": pairs[: len(pairs) // 10],
        "dev idioms, never seen": list(zip(*dev(data, labelled.SENTENCES, "en_core_web_sm", cache), strict=True)),
    }
    pairs = pairs[len(pairs) // 10 :]

    def located(pairs: Sequence[tuple]) -> tuple[list[Found], list[bool]]:
        return [locate(use, doc, matcher) for use, doc in pairs], [use.literal for use, _ in pairs]

    gold, literal = located(pairs)
    kept_out = {use.idiom for use, _ in tests["dev idioms, never seen"]}
    extra = (use for use in unlabelled.read(candidates, matcher) if use.match.pattern.idiom.lower() not in kept_out)
    parts, _ = train(gold, literal, list(unlabelled.novel(extra, gold)), words, Teacher(ENCODER, LAYERS, cache), 0)
    model = IdiomModel(Table.build({**words.parts(), **parts}, kind=KIND))
    rows = {}
    for name, test in tests.items():
        found, truth = located(test)
        rows[name] = quality(truth, model.learned(found).tolist())
    show(rows)


if __name__ == "__main__":
    run(main)
