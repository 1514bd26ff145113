"""Extract every predicate of the parsed corpus, with the component's own extractor."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import joblib
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import srsly
from tqdm import tqdm

from spacy_verbpred.files import replacing
from spacy_verbpred.predicates.clause import Kernel
from spacy_verbpred.predicates.extract import typed_verbs
from spacy_verbpred.predicates.kernels import kernels
from spacy_verbpred.predicates.signatures import slot
from spacy_verbpred.predicates.tree import Tree
from spacy_verbpred.predicates.types import ArgumentTypes
from spacy_verbpred.predicates.verbs import KnownVerbs
from spacy_verbpred.table import Table

from .. import parsed, steps
from . import lexicon as lexicons

COLUMNS = ["doc", "token", "main", "verb", "preposition", "subject", "object", "subject_type", "object_type", "frame"]
EXTRACTOR = sorted(Path(steps.__file__).parents[1].glob("spacy_verbpred/predicates/*.py"))


def main(manifest: Path, lexicon: Path, out: Path, types: Path | None = None, jobs: int = 1) -> None:
    """Write a Parquet file for each shard, and list them in OUT. TYPES is a YAML file of your own `noun: type`."""
    extra = srsly.read_yaml(types) if types else {}
    version = steps.checksum(lexicon, extra, Path(__file__), *EXTRACTOR)
    shards = parsed.shards(manifest)
    targets = [out.with_suffix("") / f"{steps.checksum(version, shard)}.parquet" for shard in shards]
    todo = {target: shard for target, shard in zip(targets, shards, strict=True) if not target.exists()}
    work = (joblib.delayed(extract)(shard, lexicon, extra, target) for target, shard in todo.items())
    list(tqdm(joblib.Parallel(jobs, return_as="generator")(work), "kernels", total=len(todo), unit="shard"))
    steps.write_json(out, {"shards": [str(path.relative_to(out.parent)) for path in targets], "types": extra})


def extract(shard: Path, lexicon: Path, extra: dict[str, str], target: Path) -> None:
    frame = pd.DataFrame(rows(shard, lexicons.read(lexicon), extra), columns=COLUMNS)
    with replacing(target) as scratch:
        frame.astype(
            {"doc": "int32", "token": "int32", "main": bool} | dict.fromkeys(COLUMNS[3:], "string")
        ).to_parquet(scratch)


def rows(shard: Path, lexicon: Table, extra: dict[str, str]) -> Iterator[tuple[Any, ...]]:
    types, known = ArgumentTypes(lexicon, extra), KnownVerbs(lexicon)
    for number, doc in enumerate(parsed.read_shard(shard)):
        tree = Tree(doc)
        for kernel in kernels(tree, known):
            frame = syntactic_frame(tree, kernel)
            for i, (subject, subject_type, preposition, target, object_type, _) in enumerate(
                typed_verbs(tree, kernel, types)
            ):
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
