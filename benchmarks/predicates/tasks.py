"""The paper's Table 3: macro-F1 over ten folds on control, sarcasm and sentiment, with 95% intervals.

python -m benchmarks.predicates.tasks --data DIR

Every third text is for choosing features, with `--part dev`. The others are scored by default.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
import spacy
import srsly
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import normalize
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
from tqdm import tqdm

from spacy_verbpred import add_social_text
from spacy_verbpred.features import VerbPredVectorizer
from spacy_verbpred.storage.pipe import COMPONENTS, collector_paused
from training import steps

from .baselines import hand_built
from .parsing import cached

TASKS = ("control", "sarcasm", "sentiment")
FOLDS, T_95 = 10, 2.262  # Student's t for nine degrees of freedom
SVO_CLUSTERS = 200


class Part(str, Enum):
    dev = "dev"
    test = "test"
    all = "all"


def task(data: Path, name: str, nlp: Language, part: Part) -> tuple[list[Doc], np.ndarray]:
    """Parsed texts without their hashtags, which leak the labels."""
    rows = list(srsly.read_gzip_jsonl(steps.labelled(data, f"tasks/{name}.jsonl.gz")))
    texts = [" ".join(re.sub(r"#\w+", " ", row["text"]).split()) for row in rows]
    docs = cached(name, nlp, lambda: nlp.pipe(tqdm(texts, name), batch_size=256))
    chosen = [i for i in range(len(rows)) if part == Part.all or (i % 3 == 0) == (part == Part.dev)]
    return [docs[i] for i in chosen], np.array([rows[i]["label"] for i in chosen])


def features(
    docs: list[Doc], nlp: Language, data: Path, paper: Path | None, vectors: Vocab
) -> Iterator[tuple[str, list[Any]]]:
    """Each row's name and its blocks of features."""

    def counted(lists: Any) -> Any:
        return DictVectorizer().fit_transform(map(Counter, lists))

    if paper:
        pipe = nlp.create_pipe("verb_predicate", config={"table": str(paper), "method": "parse"})
        yield "the paper's recipe", [_by_label(docs, pipe)]
    for name in COMPONENTS:
        docs = list(nlp.create_pipe(name).pipe(docs))  # type: ignore[attr-defined]
    verbs = [list({p.start: p.lemma for p in doc._.predicates}.values()) for doc in docs]
    for name, classes in hand_built(data).items():
        found = ([classes.get(verb) or classes.get(verb.partition(" ")[0], []) for verb in listed] for listed in verbs)
        yield name, [counted(sum(listed, []) for listed in found)]
    yield "S-V-O clusters", [counted(svo_clusters(docs, vectors))]
    yield "mean word vectors", [np.array([_mean(vectors, [token.norm_ for token in doc]) for doc in docs])]
    yield "verb lemmas", [counted(verbs)]
    yield "our clusters alone", [VerbPredVectorizer(["clusters", "coarse"], pipeline=nlp).fit_transform(docs)]
    ours = VerbPredVectorizer(pipeline=nlp).fit_transform(docs)
    yield "our default features", [ours]
    with_entities = VerbPredVectorizer(["predicates", "entities", "idioms", "surprisal"], pipeline=nlp)
    yield "the same with entities", [with_entities.fit_transform(docs)]
    words = CountVectorizer(ngram_range=(1, 2)).fit_transform(
        re.sub(r"@\w+|https?://\S+", " ", doc.text) for doc in docs
    )
    yield "tf-idf", [words]
    yield "tf-idf with ours", [words, ours]


def _by_label(docs: list[Doc], pipe: Any) -> sp.csr_matrix:
    found = ({(p.start, p.label) for p in pipe(doc)._.predicates if p.label} for doc in docs)
    return DictVectorizer().fit_transform(Counter(label for _, label in pairs) for pairs in found)


def _mean(vectors: Vocab, words: list[str]) -> np.ndarray:
    return sum(map(vectors.get_vector, words), np.zeros(vectors.vectors_length, dtype=np.float32)) / max(len(words), 1)


def svo_clusters(docs: list[Doc], vectors: Vocab) -> list[list[str]]:
    triples = [[[t.lemma_ for t in (p.subject, p.verb, p.object) if t] for p in doc._.predicates] for doc in docs]
    means = normalize([_mean(vectors, words) for found in triples for words in found])
    labels = iter(MiniBatchKMeans(SVO_CLUSTERS, random_state=0).fit_predict(means))
    return [[str(next(labels)) for _ in found] for found in triples]


def fold_scores(blocks: list[Any], labels: np.ndarray) -> np.ndarray:
    """One classifier for all rows. Counts are weighted by tf-idf, each block by itself, within each fold."""
    scores = []
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels):
        weighted = [
            TfidfTransformer(sublinear_tf=True).fit(block[train]).transform(block) if sp.issparse(block) else block
            for block in blocks
        ]
        matrix = sp.hstack(weighted, format="csr") if len(weighted) > 1 else weighted[0]
        model = LogisticRegression(class_weight="balanced", solver="liblinear").fit(matrix[train], labels[train])
        scores.append(f1_score(labels[test], model.predict(matrix[test]), average="macro"))
    return np.array(scores)


def main(
    data: Path = Path("data"),
    paper: Path | None = None,
    vectors: str = "en_core_web_lg",
    part: Part = Part.test,
    only: str = "",
) -> None:
    """PAPER is a table built by the paper's recipe, for a row of its own. ONLY names one task."""
    nlp, vocab = add_social_text(spacy.load("en_core_web_sm")), spacy.load(vectors).vocab
    table: dict[str, dict[str, str]] = {}
    for name in [only] if only else TASKS:
        docs, labels = task(data, name, nlp, part)
        with collector_paused():
            scores = {row: fold_scores(blocks, labels) for row, blocks in features(docs, nlp, data, paper, vocab)}
        for row, other in [
            ("our clusters alone", "Levin"),
            ("our default features", "Levin"),
            ("tf-idf with ours", "tf-idf"),
        ]:
            scores[f"{row} - {other}"] = scores[row] - scores[other]
        table[name] = {row: f"{s.mean():.3f} ± {T_95 * s.std(ddof=1) / FOLDS**0.5:.3f}" for row, s in scores.items()}
        print(pd.DataFrame(table).to_string(), flush=True)


if __name__ == "__main__":
    steps.run(main)
