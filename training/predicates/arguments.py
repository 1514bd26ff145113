"""The nouns that each sense most often has for its subject and its object."""

import numpy as np
import pandas as pd

from spacy_verbpred.language.words import FUNCTION_WORDS

from .triples import commonest

NOUNS, MIN_SEEN = 4, 3
NOT_NOUNS = ["self", "clause", "quality", "quantity", "thing", "demonstrative", "question", "indefinite"]


def typical(triples: pd.DataFrame, typed: pd.DataFrame, of_typed: np.ndarray, senses: int) -> dict[str, list[str]]:
    """The table's `subjects` and `objects`: for each sense, a few words with commas between them."""
    found = triples.join(typed.drop(columns="seen").assign(sense=of_typed), on="typed")
    parts = {}
    for role in ("subject", "object"):
        nouns = found[role].str.fullmatch("[a-z]{3,}") & ~found[role].isin(FUNCTION_WORDS)
        kept = found[nouns & ~found[f"{role}_type"].isin(NOT_NOUNS)]
        words = (kept.preposition + " " + kept.object).str.lstrip() if role == "object" else kept.subject
        counts = kept.assign(word=words).groupby(["sense", "word"], as_index=False).seen.sum()
        listed = commonest(counts[counts.seen >= MIN_SEEN], "sense", NOUNS).groupby("sense").word.agg(", ".join)
        parts[f"{role}s"] = listed.reindex(range(senses), fill_value="").tolist()
    return parts
