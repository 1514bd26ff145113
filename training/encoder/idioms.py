"""Labels for idioms: short stretches of text, in which the idiom's words are marked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy_verbpred.encoder.words import split

from ..idioms.held_out import is_calibration
from .labels import Document, append

CONTEXT = 12  # words and marks on each side
Row = Mapping[str, Any]


def magpie_rows(uses: Iterable[Row]) -> Iterator[Row]:
    for use in uses:
        if use["split"] == "train" and use["label"] in ("literal", "figurative"):
            words = split(use["text"])
            marked = [i for i, at in enumerate(words.starts) if any(start <= at < end for start, end in use["spans"])]
            if marked:
                first = max(marked[0] - CONTEXT, 0)
                yield {
                    "idiom": use["idiom"],
                    "words": words.texts[first : marked[-1] + 1 + CONTEXT],
                    "marked": [i - first for i in marked],
                    "p_literal": float(use["label"] == "literal"),
                }


def read(rows: Iterable[Row], most: int) -> Iterator[Document]:
    """At most `most` uses of an idiom with each label, so that the encoder learns contexts, and not idioms by heart."""
    seen: Counter[tuple[str, bool]] = Counter()
    for row in rows:
        seen[kind := (row["idiom"], row["p_literal"] > 0.5)] += 1
        if seen[kind] <= most and not is_calibration(row["idiom"]):
            document: Document = []
            by_token = append(document, row["words"])
            for word in (word for i in row["marked"] for word in by_token[i]):
                word.literal = row["p_literal"]
            yield document
