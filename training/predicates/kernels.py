"""Extract every predicate of the parsed corpus, with the component's own extractor."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq
import srsly

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import read_rows
from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.extract import extract
from spacy_verbpred.predicates.types import ArgumentTypes
from spacy_verbpred.predicates.verbs import KnownVerbs
from spacy_verbpred.shards import map_shards
from spacy_verbpred.storage.table import Table

from .. import parsed, steps
from ..cache import cached
from . import lexicon as lexicons

WORDS = ["verb", "preposition", "subject", "object", "subject_type", "object_type"]
# The first of a verb's predicates is its main one. A transitive use has a direct object.
COLUMNS = {"doc": "int32", "token": "int32", "main": "bool", "transitive": "bool"} | dict.fromkeys(WORDS, "string")


def main(manifest: Path, lexicon: Path, out: Path, types: str = "", jobs: int = 1, scheduler: str = "") -> None:
    """Write a Parquet file for each shard, and list them in OUT. TYPES is your own table of `noun` and `type`."""
    extra = _own_types(Path(types)) if types else {}
    work = partial(extracted, lexicon=lexicon.resolve(), extra=extra, folder=out.resolve().with_suffix(""))
    shards = [shard.resolve() for shard in parsed.shards(manifest)]
    names = map_shards(work, shards, jobs=jobs, scheduler=scheduler, label="kernels")
    steps.write_json(out, {"shards": [f"{out.stem}/{name}" for name in names], "types": extra})


def _own_types(path: Path) -> dict[str, str]:
    rows = read_rows(path, wanted=["noun", "type"])
    found = [{name.lower(): str(value or "").strip() for name, value in row.values.items()} for row in rows]
    if not all(row.get("noun") and row.get("type") for row in found):
        raise InputError(f"Every row of {path} needs a value in the columns `noun` and `type`.")
    return {row["noun"]: row["type"] for row in found}


def extracted(shard: Path, *, lexicon: Path, extra: dict[str, str], folder: Path) -> str:
    def write(path: Path) -> None:
        pd.DataFrame(rows(shard, lexicons.read(lexicon), extra), columns=list(COLUMNS)).astype(COLUMNS).to_parquet(path)

    return cached(folder, ".parquet", write, shard, lexicon, extra).name


def rows(shard: Path, lexicon: Table, extra: dict[str, str]) -> Iterator[tuple[Any, ...]]:
    types, known = ArgumentTypes(lexicon, extra), KnownVerbs(lexicon)
    for number, doc in enumerate(parsed.read_shard(shard)):
        tree = Tree.of(doc)
        for verb in extract(tree, known, types):
            kernel = verb.kernel
            for i, typed in enumerate(verb.typed):
                nouns = ("" if word is None else tree.lemma(word) for word in (typed.subject, typed.object))
                place = number, kernel.verb, i == 0, bool(kernel.objects)
                yield *place, kernel.lemma, typed.preposition or "", *nouns, *typed.slots


def read(listing: Path) -> Iterator[pd.DataFrame]:
    """The predicates of one shard after another. Words are categories, which keeps them small."""
    for path in srsly.read_json(listing)["shards"]:
        yield pq.read_table(listing.parent / path, read_dictionary=WORDS).to_pandas(ignore_metadata=True)


def count(
    shards: Iterable[pd.DataFrame], columns: list[str], trim: Callable[[pd.DataFrame], pd.DataFrame] = pd.DataFrame
) -> pd.DataFrame:
    """How often each combination of these columns is `seen`, in memory that follows the number of combinations.

    `trim` may drop some after each merge.
    """

    def merged(parts: list[pd.DataFrame]) -> pd.DataFrame:
        return trim(pd.concat(parts).groupby(columns, as_index=False, sort=False).seen.sum())

    parts: list[pd.DataFrame] = []
    for shard in shards:
        parts.append(shard[columns].astype({name: str for name in columns if name in WORDS}).assign(seen=1))
        # Merging only when the rows have doubled keeps the time linear.
        if sum(map(len, parts)) > 2 * len(parts[0]):
            parts = [merged(parts)]
    return merged(parts).sort_values(columns, ignore_index=True)


if __name__ == "__main__":
    steps.run(main)
