"""Choose each verb's type signatures by Resnik's selectional association."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.predicates.signatures import ANY, UNKNOWN, broad_types

from .. import steps
from . import kernels
from . import lexicon as lexicons

VERB = ["verb", "preposition"]
SIGNATURE = ["subject_type", "object_type"]
KEY = VERB + SIGNATURE
MIN_COUNT = 2
FREQUENT = 20  # a signature seen this often is kept whatever its association
MIN_SEEN, MIN_VERBS = 20, 20  # a corpus needs this many verbs that are seen this often
MIN_NEW_VERB = 10  # below this, a verb that WordNet lacks is mostly a typo or a wrong tag


def main(listing: Path, lexicon: Path, out: Path) -> None:
    """Write each signature seen in the corpus, with the typed verb that it counts for."""
    table = lexicons.read(lexicon)
    seen = kernels.count(kernels.read(listing), KEY)
    _require_enough((seen.groupby("verb").seen.sum() >= MIN_SEEN).sum())
    chosen = select(real_verbs(seen, table["verbs"]), broad_types(table["types"]))
    with replacing(out) as scratch:
        chosen.to_parquet(scratch)
    print(f"{chosen.typed.max() + 1:,} typed verbs of {chosen.verb.nunique():,} verbs, from {len(seen):,} signatures")


def _require_enough(verbs: int) -> None:
    if verbs < MIN_VERBS:
        raise InputError(
            f"The corpus is too small to cluster: it has {verbs} verbs that occur {MIN_SEEN} times or more, "
            f"and needs {MIN_VERBS}. That takes some 20,000 words; good clusters take millions."
        )


def real_verbs(seen: pd.DataFrame, known: Mapping[str, object]) -> pd.DataFrame:
    counts = seen.groupby("verb").seen.sum()
    spelled = re.compile(r"[a-z]{2,}([ -][a-z]+)?")
    verbs = [verb for verb, n in counts.items() if verb in known or (n >= MIN_NEW_VERB and spelled.fullmatch(verb))]
    return seen[seen.verb.isin(verbs) & seen.preposition.str.fullmatch("[a-z ]*")].reset_index(drop=True)


def association(seen: pd.DataFrame) -> pd.Series:
    """A(v, c) = P(c|v) log(P(c|v) / P(c)) / S(v), where the preference strength S(v) sums that over signatures c."""
    given = seen.groupby(KEY).seen.transform("sum") / seen.groupby(VERB).seen.transform("sum")
    prior = seen.groupby(SIGNATURE).seen.transform("sum") / seen.seen.sum()
    term = given * np.log(given / prior)
    strength = term.where(~seen.duplicated(KEY), 0).groupby([seen[column] for column in VERB]).transform("sum")
    return term / strength.clip(lower=1e-12)


def select(seen: pd.DataFrame, broad: Mapping[str, str]) -> pd.DataFrame:
    """Add `typed`, a typed verb's number or -1, and its types. One that fails tries again with broader types."""
    chosen = pd.DataFrame(index=seen.index, columns=SIGNATURE, dtype=object)
    for widened in ([], SIGNATURE[:1], SIGNATURE):
        level = seen.assign(**{column: seen[column].map(broad) for column in widened})
        waiting = chosen.subject_type.isna() & (level[SIGNATURE] != UNKNOWN).all(axis=1)
        count = level.assign(seen=level.seen * waiting).groupby(KEY).seen.transform("sum")
        accepted = waiting & (count >= MIN_COUNT) & ((association(level) > 0) | (count >= FREQUENT))
        chosen[accepted] = level.loc[accepted, SIGNATURE]
    # A verb too rare for any signature is described by all its uses together.
    untyped = ~chosen.subject_type.notna().groupby(seen.verb).transform("any")
    chosen[untyped] = ANY
    named = chosen.assign(verb=seen.verb, preposition=seen.preposition.mask(untyped, ""))
    numbers = named.groupby(KEY).ngroup().fillna(-1).astype("int32")
    return seen.join(named[KEY[1:]].add_prefix("typed_")).assign(typed=numbers)


def typed_verbs(path: Path) -> pd.DataFrame:
    """A row for each typed verb, in the order of their numbers, which keeps a verb's rows together."""
    chosen = pd.read_parquet(path).query("typed >= 0")
    columns = {column: (f"typed_{column}", "first") for column in KEY[1:]}
    return chosen.groupby("typed").agg(verb=("verb", "first"), **columns, seen=("seen", "sum"))


def predicates(listing: Path, path: Path) -> Iterator[pd.DataFrame]:
    """For each shard, the predicates that count for a typed verb, with its number."""
    chosen = pd.read_parquet(path, columns=[*KEY, "typed"])
    index = pd.Index(_hashed(chosen.astype(dict.fromkeys(KEY, "category"))))
    numbers = np.append(chosen.typed, -1)  # the last is for a signature that isn't there
    for shard in kernels.read(listing):
        yield shard.assign(typed=numbers[index.get_indexer(_hashed(shard))]).query("typed >= 0")


def _hashed(signatures: pd.DataFrame) -> pd.Series:
    return pd.util.hash_pandas_object(signatures[KEY], index=False)


if __name__ == "__main__":
    steps.run(main)
