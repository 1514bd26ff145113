"""The trained methods on MAGPIE's dev idioms, none of which has a use in training."""

from pathlib import Path

from benchmarks.idioms.common import CACHE, component, dev, gold_span, overlaps, quality, show
from training.idioms.labelled import CONTEXTS, SENTENCES
from training.steps import run


def main(
    data: Path = Path("data"),
    cache: Path = CACHE,
    method: str = "learned",
    pipeline: str = "en_core_web_sm",
    table: str | None = None,
    context: bool = False,
) -> None:
    """Every use is scored: one that the component doesn't find is given to `classify`."""
    uses, docs = dev(data, CONTEXTS if context else SENTENCES, pipeline, cache)
    pipe = component(method=method, table=table)
    scores = []
    for use, doc in zip(uses, pipe.pipe(docs, batch_size=len(docs)), strict=True):
        found = [idiom for idiom in doc._.idioms if idiom.idiom.lower() == use.idiom and overlaps(idiom.span, use)]
        scores.append((found or [pipe.classify(gold_span(use, doc))])[0].p_literal)
    show({method: quality([use.p_literal > 0.5 for use in uses], scores)})


if __name__ == "__main__":
    run(main)
