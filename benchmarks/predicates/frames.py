"""Clusters against FrameNet's frames and SimVerb's ratings. With --build, also the recipe without each of its views.

python -m benchmarks.predicates.frames --data DIR [--paper TABLE] [--build DIR]
"""

import gzip
import zlib
from collections.abc import Hashable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import spacy
from scipy.stats import spearmanr
from spacy.tokens import Doc

from spacy_verbpred.predicates import table as tables
from spacy_verbpred.predicates.predicate import Predicate
from spacy_verbpred.predicates.signatures import slot
from spacy_verbpred.storage.records import token_at
from training import steps
from training.predicates import recipe as recipes
from training.predicates.table import Build

from .baselines import LEXICON, hand_built
from .framenet import exemplars, scores

ABLATIONS = {
    "without VerbNet": ["verbnet", "predicted"],
    "without predicted classes": ["predicted"],
    "without WordNet's links": ["wordnet"],
    "without word vectors": ["words"],
    "without argument profiles": ["profile", "frames"],
    "without contextual vectors": ["context"],
}


def variants(build: Path) -> Iterator[tuple[str, tables.PredicateTable]]:
    inputs, default = Build(build, LEXICON), recipes.read("default")
    changed = {name: default.without(*views) for name, views in ABLATIONS.items()}
    changed["with TransE"] = replace(default, cluster_views=default.cluster_views | {"translation": 1.0})
    changed["no sense leaves its verb"] = replace(default, leave_below=-9)
    changed["spectral, 600 clusters"] = replace(default, method="spectral", clusters=600)
    changed["linkage, 600 clusters"] = replace(default, clusters=600)
    usual = inputs.find_senses(default, seed=0)
    for name, recipe in changed.items():
        senses = usual if recipe.sense_views == default.sense_views else inputs.find_senses(recipe, seed=0)
        yield name, tables.PredicateTable(inputs.table(senses, recipe, seed=0))


def simverb(data: Path, table: tables.PredicateTable) -> float:
    """Spearman's correlation of the ratings with the cosine of two verbs' commonest senses; 0 for an unknown verb."""
    with gzip.open(steps.labelled(data, "verbs/SimVerb-500-dev.txt.gz"), "rt", encoding="utf-8") as file:
        pairs = [line.split("\t") for line in file]
    senses = [[table.sense_numbers.get(f"{verb}.1") for verb in pair[:2]] for pair in pairs]
    cosines = [0 if a is None or b is None else table.vectors[a] @ table.vectors[b] for a, b in senses]
    return float(spearmanr(cosines, [float(pair[3]) for pair in pairs]).statistic)


def report(labels: list[Hashable], docs: list[Doc]) -> dict[str, float]:
    odd = np.array([zlib.crc32(doc.user_data["verb"].encode()) % 2 for doc in docs], dtype=bool)
    frames = [doc.user_data["frame"] for doc in docs]
    row: dict[str, float] = {}
    for part, chosen in {"even": ~odd, "odd": odd, "all": odd | ~odd}.items():
        found = scores(*([values[i] for i in np.flatnonzero(chosen)] for values in (labels, frames)))
        row |= {f"{part} {name}": found[name] for name in ("B-cubed F", "purity F")}
    return row


def _signature(predicate: Predicate) -> tuple[str, str]:
    subject, target = predicate.subject is not None, predicate.object is not None
    return slot(subject, predicate.subject_type), slot(target, predicate.object_type)


def main(data: Path = Path("data"), paper: Path | None = None, build: Path | None = None) -> None:
    nlp = spacy.load("en_core_web_sm")
    targets = [token for doc in exemplars(nlp) if (token := token_at(doc, doc.user_data["offset"])) is not None]
    docs, lemmas = [token.doc for token in targets], [token.lemma_.lower() for token in targets]
    classes: dict[str, dict[str, list[str]]] = {"one cluster a verb": {}} | hand_built(data)
    rows = {name: report([listed.get(verb, [verb])[0] for verb in lemmas], docs) for name, listed in classes.items()}
    pipe: Any = nlp.create_pipe("verb_predicate")
    predicates = [pipe(token.doc)[token.i]._.predicate for token in targets]
    typed_verbs = [p and (p.lemma, p.preposition, *_signature(p)) for p in predicates]

    def add(name: str, table: tables.PredicateTable, level: int = 1) -> None:
        # Kernels and types are the same under every table, so only the look-up is repeated.
        found = [typed and table.sense(*typed) for typed in typed_verbs]
        labels = [table.classes(sense[0])[level] if sense else verb for sense, verb in zip(found, lemmas, strict=True)]
        rows[name] = report(labels, docs) | {"SimVerb": simverb(data, table)}

    shipped = [
        lemma if p is None or p.cluster is None else p.cluster for p, lemma in zip(predicates, lemmas, strict=True)
    ]
    rows["shipped clusters"] = report(shipped, docs) | {"SimVerb": simverb(data, pipe.table)}
    add("shipped coarse clusters", pipe.table, level=3)
    if paper:
        add("the paper's recipe", tables.load(paper))
    for name, table in variants(build) if build else []:
        add(name, table)
    print(f"{len(docs):,} exemplars of {len({doc.user_data['verb'] for doc in docs}):,} verbs")
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    steps.run(main)
