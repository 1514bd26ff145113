"""Scores for `spacy evaluate`. Spans pair up by overlap, since annotators disagree on articles and slots."""

from collections import Counter
from collections.abc import Iterable

from spacy.scorer import PRFScore
from spacy.training import Example

from ..errors import InputError
from .idiom import LABELS, idioms


def score(examples: Iterable[Example], spans_key: str) -> dict[str, float | None]:
    """Compare with the gold spans in `doc.spans[spans_key]`. Docs without that key are unannotated, and skipped."""
    finding = PRFScore()
    pairs: Counter[tuple[str, str]] = Counter()
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        unpaired = idioms(example.predicted)
        for gold in example.reference.spans[spans_key]:
            label = gold.label_.strip().lower()
            if label not in LABELS:
                raise InputError(f"The gold span {gold.text!r} has the label {gold.label_!r}, not one of {LABELS}.")
            overlapping = (
                f for f in unpaired if f.span.start_char < gold.end_char and gold.start_char < f.span.end_char
            )
            found = next(overlapping, None)
            if found is None:
                finding.fn += 1
            else:
                finding.tp += 1
                pairs[label, found.label] += 1
                unpaired.remove(found)
        finding.fp += len(unpaired)
    literal, figurative = (
        PRFScore(tp=pairs[label, label], fp=pairs[other, label], fn=pairs[label, other])
        for label, other in (LABELS, LABELS[::-1])
    )
    present = [scores.fscore for scores in (literal, figurative) if len(scores)]
    return {
        "idioms_p": finding.precision if len(finding) else None,
        "idioms_r": finding.recall if len(finding) else None,
        "idioms_f": finding.fscore if len(finding) else None,
        "idioms_label_acc": (literal.tp + figurative.tp) / finding.tp if pairs else None,
        "idioms_label_macro_f": sum(present) / len(present) if pairs else None,
    }
