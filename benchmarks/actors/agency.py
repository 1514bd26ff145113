"""Scores for verbs that a lexicon lacks: Sap and others' agency and power, with a tenth of the verbs held out in turn.

Settings were chosen on the verbs whose CRC-32 is even, so only the odd ones are scored, unless --tuning.

python -m benchmarks.actors.agency --data DIR   (needs en_core_web_lg)
"""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mode

import numpy as np
import spacy
from sklearn.metrics import f1_score

from benchmarks.timing import show
from spacy_verbpred.agency.lexicon import read_lexicon
from spacy_verbpred.agency.scores import Estimator, Scorer
from spacy_verbpred.predicates.table import PredicateTable
from training import steps

FOLDS = 10
Known = dict[str, float]
Method = Callable[[Known, list[str]], list[float | None]]


def by_senses(table: PredicateTable, known: Known, verbs: list[str]) -> list[float | None]:
    scorer = Scorer({("score", "subject"): known}, table)
    # As in a text, a verb that the table has only without its preposition is found without it.
    found = (scorer.scores("subject", verb) or scorer.scores("subject", verb.split()[0]) for verb in verbs)
    return [scores["score"].value if scores else None for scores in found]


def by_nearest_word(vectors: dict[str, np.ndarray], known: Known, verbs: list[str]) -> list[float | None]:
    listed, values = np.array([vectors[verb] for verb in known]), list(known.values())
    return [values[np.argmax(listed @ vectors[verb])] for verb in verbs]


def by_words(vectors: dict[str, np.ndarray], known: Known, verbs: list[str]) -> list[float | None]:
    estimate = Estimator(np.array([vectors[verb] for verb in known]), np.array(list(known.values())))
    return [estimate(vectors[verb]) for verb in verbs]


def by_commonest(known: Known, verbs: list[str]) -> list[float | None]:
    return [mode(known.values())] * len(verbs)


def measured(method: Method, gold: Known, parity: int) -> dict[str, str]:
    # "Look at" is held out with "look".
    checksums = {verb: zlib.crc32(verb.split()[0].encode()) for verb in gold}
    truth, guesses = [], []
    for fold in range(FOLDS):
        known = {verb: value for verb, value in gold.items() if checksums[verb] // 2 % FOLDS != fold}
        held_out = [verb for verb in gold if verb not in known and checksums[verb] % 2 == parity]
        truth += [gold[verb] for verb in held_out]
        guesses += method(known, held_out)
    values = np.array([np.mean(list(gold.values())) if guess is None else guess for guess in guesses])
    return {
        "verbs": str(len(truth)),
        "scored": f"{np.mean([guess is not None for guess in guesses]):.0%}",
        "r": f"{np.corrcoef(truth, values)[0, 1]:.2f}" if values.std() else "",
        "accuracy": f"{np.mean(np.round(truth) == values.round()):.2f}",
        "macro-F1": f"{f1_score(np.round(truth), values.round(), average='macro'):.2f}",
    }


def main(data: Path = Path("data"), table: Path | None = None, tuning: bool = False) -> None:
    listed = read_lexicon(steps.labelled(data, "context/agency-power.csv.gz"))
    nlp = spacy.load("en_core_web_lg", enable=[])
    docs = map(nlp.make_doc, set().union(*listed.values()))
    vectors = {doc.text: doc.vector / (doc.vector_norm or 1) for doc in docs}
    methods: dict[str, Method] = {
        "our senses": partial(by_senses, PredicateTable.load(table)),
        "the nearest word vector": partial(by_nearest_word, vectors),
        "our estimator on word vectors": partial(by_words, vectors),
        "the commonest label": by_commonest,
    }
    show({
        f"{scale}: {name}": measured(method, listed[scale, "subject"], parity=not tuning)
        for scale in ("agency", "power")
        for name, method in methods.items()
    })  # fmt: skip


if __name__ == "__main__":
    steps.run(main)
