"""Clusters against FrameNet's frames, PropBank's rolesets, Hu and Liu's opinion words and SimVerb's ratings.

python -m benchmarks.predicates.clusters --data DIR [--table PATH] [--method parse]
"""

import gzip
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd
import spacy
from scipy.stats import spearmanr
from spacy.language import Language

from spacy_verbpred.predicates.table import PredicateTable
from spacy_verbpred.storage.records import token_at
from training import nltk_corpora, steps
from training.predicates import framenet
from training.predicates.framenet import Use

from . import labelled_text
from .agreement import b_cubed, pairs, polarity
from .baselines import hand_built


def annotated(uses: Iterable[Use], nlp: Language) -> pd.DataFrame:
    """Each use with its `cluster` and `coarse_cluster`. Where it has none, its verb is a cluster by itself."""
    rows = []
    by_text = ((text, list(group)) for text, group in groupby(uses, key=lambda use: use.text))
    for doc, group in nlp.pipe(by_text, as_tuples=True):
        for use in group:
            token = token_at(doc, use.offset)
            found = None if token is None else token._.predicate
            if found is None or found.cluster is None:
                rows.append((use.verb, use.label, use.verb, use.verb))
            else:
                rows.append((use.verb, use.label, found.cluster, found.coarse_cluster))
    return pd.DataFrame(rows, columns=["verb", "label", "cluster", "coarse_cluster"])


def against_frames(uses: pd.DataFrame, classes: dict[str, dict[str, list[str]]]) -> dict[str, float]:
    """The hand-built classes are looked up by the gold lemma, and give a verb its first."""
    clusterings = {"ours": uses.cluster, "our coarse clusters": uses.coarse_cluster, "one cluster a verb": uses.verb}
    for name, listed in classes.items():
        clusterings[name] = pd.Series([listed.get(verb, [verb])[0] for verb in uses.verb])
    return {name: b_cubed(clusters, uses.label) for name, clusters in clusterings.items()}


def opinions(uses: pd.DataFrame) -> dict[str, float]:
    nltk_corpora.require("opinion_lexicon")
    from nltk.corpus import opinion_lexicon

    positive, negative = set(opinion_lexicon.positive()), set(opinion_lexicon.negative())
    signs = dict.fromkeys(positive - negative, 1) | dict.fromkeys(negative - positive, -1)
    return {
        level: polarity(uses.assign(polarity=uses.verb.map(signs)), level) for level in ("cluster", "coarse_cluster")
    }


def simverb(data: Path, table: PredicateTable) -> float:
    """Spearman's correlation of the ratings with the cosine of two verbs' commonest senses; 0 for an unknown verb."""
    with gzip.open(steps.labelled(data, "verbs/SimVerb-500-dev.txt.gz"), "rt", encoding="utf-8") as file:
        rated = [line.split("\t") for line in file]
    senses = [[table.sense_numbers.get(f"{verb}.1") for verb in pair[:2]] for pair in rated]
    cosines = [0 if a is None or b is None else table.vectors[a] @ table.vectors[b] for a, b in senses]
    return float(spearmanr(cosines, [float(pair[3]) for pair in rated]).statistic)


def main(data: Path = Path("data"), table: Path | None = None, method: str | None = None) -> None:
    """Scores the shipped table, or TABLE."""
    uses_parse = method == "parse" or (method is None and PredicateTable.load(table).encoder is None)
    nlp = spacy.load("en_core_web_sm") if uses_parse else spacy.blank("en")
    pipe: Any = nlp.add_pipe("verb_predicate", config={"table": table and str(table), "method": method})
    print(f"Table {pipe.table.fingerprint}, method {pipe.method}")
    rolesets, running = annotated(labelled_text.rolesets(data), nlp), annotated(framenet.running_text(), nlp)
    kept, told_apart = pairs(rolesets)
    print(f"Pairs among {len(rolesets):,} uses: one roleset, kept {kept:.3f}; two, told apart {told_apart:.3f}")
    print(
        "Opinion verbs that share one and agree:",
        pd.Series(opinions(pd.concat([rolesets, running]))).round(3).to_dict(),
    )
    print(f"SimVerb: {simverb(data, pipe.table):.3f}")
    sets = {
        "odd exemplars": annotated(framenet.exemplars(tuning=False), nlp),
        "odd running text": running[~running.verb.map(framenet.is_for_tuning)].reset_index(),
        "all running text": running,
    }
    scores = {f"{name} ({len(uses):,})": against_frames(uses, hand_built(data)) for name, uses in sets.items()}
    print("B-cubed F against FrameNet", pd.DataFrame(scores).round(3).to_string(), sep="\n")


if __name__ == "__main__":
    steps.run(main)
