"""What the idiom benchmarks share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score
from spacy.tokens import Doc, Span

from benchmarks import timing
from training.idioms import labelled
from training.idioms.labelled import Labelled

CACHE = Path("build/idioms")
BINS = 10


def component(pipeline: str = "", **config: Any) -> Any:
    nlp = spacy.load(pipeline, enable=[]) if pipeline else spacy.blank("en")
    return nlp.add_pipe("idiom_cohesion", config=config)


def dev(data: Path, file: str, pipeline: str, cache: Path) -> tuple[list[Labelled], list[Doc]]:
    uses = labelled.read(data / file, "dev")
    return uses, labelled.parse(uses, pipeline, cache)


def gold_span(use: Labelled, doc: Doc) -> Span:
    span = doc.char_span(use.spans[0][0], use.spans[-1][1], alignment_mode="expand")
    assert span is not None
    return span


def overlaps(span: Span, use: Labelled) -> bool:
    return span.start_char < use.spans[-1][1] and use.spans[0][0] < span.end_char


def quality(literal: Sequence[bool], p_literal: Sequence[float]) -> dict[str, float]:
    """Calibration error is the gap between the mean probability and the share of literal uses, over ten even bins."""
    truth, p = np.array(literal), np.array(p_literal)
    gaps = np.bincount(np.minimum(p * BINS, BINS - 1).astype(int), p - truth)
    return {
        "macro-F1": f1_score(truth, p > 0.5, average="macro"),
        "accuracy": accuracy_score(truth, p > 0.5),
        "AUC": roc_auc_score(truth, p),
        "calibration error": np.abs(gaps).sum() / len(p),
    }


def show(rows: Mapping[str, Mapping[str, float]]) -> None:
    timing.show({name: {column: f"{value:.3f}" for column, value in row.items()} for name, row in rows.items()})
