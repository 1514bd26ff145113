"""Extract every predicate of the parsed corpus, with the component's own extractor."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import srsly

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.files.reading import read_rows
from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.clause import Kernel
from spacy_verbpred.predicates.extract import typed_verbs
from spacy_verbpred.predicates.kernels import kernels
from spacy_verbpred.predicates.signatures import slot
from spacy_verbpred.predicates.types import ArgumentTypes
from spacy_verbpred.predicates.verbs import KnownVerbs
from spacy_verbpred.shards import map_shards
from spacy_verbpred.storage.table import Table

from .. import parsed, steps
from . import lexicon as lexicons

COLUMNS = ["doc", "token", "main", "verb", "preposition", "subject", "object", "subject_type", "object_type", "frame"]
EXTRACTOR = sorted(Path(steps.__file__).parents[1].glob("spacy_verbpred/predicates/*.py"))


def main(manifest: Path, lexicon: Path, out: Path, types: str = "", jobs: int = 1, scheduler: str = "") -> None:
    """Write a Parquet file for each shard, and list them in OUT. TYPES is your own table of `noun` and `type`."""
    extra = _own_types(Path(types)) if types else {}
    version = steps.checksum(lexicon, extra, Path(__file__), *EXTRACTOR)
    work = partial(
        extract, lexicon=lexicon.resolve(), extra=extra, folder=out.resolve().with_suffix(""), version=version
    )
    shards = [shard.resolve() for shard in parsed.shards(manifest)]
    names = map_shards(work, shards, jobs=jobs, scheduler=scheduler, label="kernels")
    steps.write_json(out, {"shards": [f"{out.stem}/{name}" for name in names], "types": extra})


def _own_types(path: Path) -> dict[str, str]:
    rows = read_rows(path, wanted=["noun", "type"])
    found = [{name.lower(): str(value or "").strip() for name, value in row.values.items()} for row in rows]
    if not all(row.get("noun") and row.get("type") for row in found):
        raise InputError(f"Every row of {path} needs a value in the columns `noun` and `type`.")
    return {row["noun"]: row["type"] for row in found}


def extract(shard: Path, *, lexicon: Path, extra: dict[str, str], folder: Path, version: str) -> str:
    target = folder / f"{steps.checksum(version, shard)}.parquet"
    if not target.exists():
        frame = pd.DataFrame(rows(shard, lexicons.read(lexicon), extra), columns=COLUMNS)
        kinds = {"doc": "int32", "token": "int32", "main": "bool"} | dict.fromkeys(COLUMNS[3:], "string")
        with replacing(target) as scratch:
            frame.astype(kinds).to_parquet(scratch)
    return target.name


def rows(shard: Path, lexicon: Table, extra: dict[str, str]) -> Iterator[tuple[Any, ...]]:
    types, known = ArgumentTypes(lexicon, extra), KnownVerbs(lexicon)
    for number, doc in enumerate(parsed.read_shard(shard)):
        tree = Tree.of(doc)
        for kernel in kernels(tree, known):
            frame = syntactic_frame(tree, kernel)
            found = typed_verbs(tree, kernel, types)
            for i, (subject, subject_type, preposition, target, object_type, _) in enumerate(found):
                nouns = ("" if token is None else tree.lemma(token) for token in (subject, target))
                slots = slot(subject is not None, subject_type), slot(target is not None, object_type)
                yield number, kernel.verb, i == 0, kernel.lemma, preposition or "", *nouns, *slots, frame


def syntactic_frame(tree: Tree, kernel: Kernel) -> str:
    """What this use of the verb comes with, such as "object|on" or "passive|xcomp-VB"."""
    parts = ["passive"] * kernel.passive + ["object"] * bool(kernel.objects)
    for clause in kernel.clauses[:1]:
        relation = tree.strings[tree.dep[clause]]
        parts.append(f"{relation}-{tree.strings[tree.tag[clause]]}" if relation == "xcomp" else relation)
    return "|".join(parts + sorted({preposition for preposition, _ in kernel.obliques}))


def read(listing: Path, columns: list[str] = COLUMNS) -> pd.DataFrame:
    """All predicates of the corpus, with their shard's number. Words are categories, which keeps them small."""
    paths = [listing.parent / path for path in srsly.read_json(listing)["shards"]]
    tables = [pq.read_table(path, columns=columns, read_dictionary=COLUMNS[3:]) for path in paths]
    numbered = [
        table.append_column("shard", pa.repeat(pa.scalar(i, pa.int32()), len(table))) for i, table in enumerate(tables)
    ]
    return pa.concat_tables(numbered).to_pandas(ignore_metadata=True)


def frames(listing: Path) -> pd.DataFrame:
    """How often each verb has each syntactic frame."""
    counts = read(listing, ["verb", "frame", "main"]).query("main").groupby(["verb", "frame"], observed=True).size()
    return counts.rename("seen").reset_index().astype({"verb": str, "frame": str})


if __name__ == "__main__":
    steps.run(main)
