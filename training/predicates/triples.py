"""Count each typed verb's commonest subjects and objects."""

from pathlib import Path

import pandas as pd

from spacy_verbpred.files.atomic import replacing

from .. import steps
from . import kernels, signatures

TRIPLE = ["typed", "subject", "object", "transitive"]
KEPT = 30  # for each typed verb. A triple that falls behind these starts again from nothing


def main(listing: Path, chosen: Path, out: Path) -> None:
    found = kernels.count(signatures.predicates(listing, chosen), TRIPLE, lambda rows: commonest(rows, "typed", KEPT))
    with replacing(out) as scratch:
        found.to_parquet(scratch)


def commonest(counts: pd.DataFrame, group: str, limit: int) -> pd.DataFrame:
    return counts.sort_values("seen", ascending=False, kind="stable").groupby(group).head(limit)


if __name__ == "__main__":
    steps.run(main)
