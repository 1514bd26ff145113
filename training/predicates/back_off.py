"""The look-up rows of a table: typed verbs, and the broader signatures that unseen ones back off to."""

from typing import Any

import numpy as np
import pandas as pd

from spacy_verbpred.predicates.signature_index import encode
from spacy_verbpred.predicates.signatures import ABSENT, ANY, UNKNOWN, broad_types, ladder

from . import signatures


def rows(typed: pd.DataFrame, found: pd.DataFrame, parents: dict[str, str | None]) -> dict[str, Any]:
    """Each typed verb's sense; for each broader signature, its typed verbs' commonest; and each verb's commonest."""
    slots, broad = [*parents, ABSENT, UNKNOWN, ANY], broad_types(parents)
    pairs = typed[signatures.SIGNATURE].drop_duplicates().itertuples(index=False, name=None)
    rungs = pd.DataFrame(
        [(s, o, encode(slots, *rung, exact=rung == (s, o))) for s, o in pairs for rung in {*ladder(s, o, broad)}],
        columns=[*signatures.SIGNATURE, "signature"],
    )
    heads = pd.Categorical(typed.verb + "|" + typed.preposition)
    votes = typed[[*signatures.SIGNATURE, "sense", "seen"]].assign(head=heads.codes).merge(rungs)
    votes = votes.groupby(["head", "signature", "sense"]).seen.sum().sort_values(ascending=False, kind="stable")
    chosen = votes.reset_index().drop_duplicates(["head", "signature"]).sort_values(["head", "signature"])
    # A back-off is never reached where a typed verb has the same signature.
    chosen = chosen[~(chosen["head"].astype(np.int64) * 2**20 + chosen.signature // 2).duplicated(keep="last")]
    plain = found[found.number == 1]
    sizes = [*np.bincount(chosen["head"]), *[1] * len(plain)]
    return {
        "slots": slots,
        "heads": [*heads.categories, *plain.verb],
        "starts": np.cumsum([0, *sizes], dtype=np.int32),
        "row_signatures": np.concatenate([chosen.signature, np.zeros(len(plain))]).astype(np.uint16),
        "row_senses": np.concatenate([chosen.sense, plain.index]).astype(np.int32),
        "row_counts": chosen.seen[chosen.signature % 2 == 1].to_numpy(np.int32),  # of the typed verbs alone
    }
