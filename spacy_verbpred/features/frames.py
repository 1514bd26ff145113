"""Annotated Docs as a DataFrame."""

from collections.abc import Iterable

import pandas as pd
from spacy.tokens import Doc

from ..errors import InputError
from ..rows import COLUMNS, rows

# These can be None, which would make objects or floats of them.
FRACTIONS = ["p_happened", "probability"]
WHOLE_NUMBERS = ["subject_start", "object_start", "cluster", "coarse_cluster", "polarity", "happened"]


def to_frame(docs: Doc | Iterable[Doc], per: str = "predicate") -> pd.DataFrame:
    """A row per "predicate", "idiom", "fragment", "word" or "document". The column `doc` numbers the Docs from 0."""
    found = []
    for number, doc in enumerate([docs] if isinstance(docs, Doc) else docs):
        if not isinstance(doc, Doc):
            raise InputError(f"to_frame takes Docs, not {type(doc).__name__}. Pass it nlp.pipe(texts).")
        found += [{"doc": number} | row for row in rows(doc, per)]
    frame = pd.DataFrame(found, columns=["doc", *COLUMNS.get(per, [])])
    if per == "predicate" and frame.table.nunique() > 1:
        raise InputError(
            f"These Docs have clusters from different tables ({', '.join(frame.table.unique())}). Use one."
        )
    types = dict.fromkeys(WHOLE_NUMBERS, "Int64") | dict.fromkeys(FRACTIONS, "float64")
    return frame.astype({name: kind for name, kind in types.items() if name in frame})
