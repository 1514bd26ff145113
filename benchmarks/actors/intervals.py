"""How often the 95% interval of a random sample of texts holds the whole corpus's rate, for its commonest rows.

python -m benchmarks.actors.intervals DOCS.spacy   (from: spacy-verbpred annotate FILE -o DOCS.spacy)
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import chi2
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from benchmarks.timing import show
from spacy_verbpred.agency.acts import Account, account
from spacy_verbpred.agency.corpus import Corpus
from spacy_verbpred.agency.tally import KEYS, PER_WORDS
from training import steps

ROWS, TRIALS = 30, 50
KEY = list(KEYS["role"])


def rates(groups: list[list[Account]]) -> pd.DataFrame:
    with Corpus({}) as corpus:
        for number, texts in enumerate(groups):
            for text in texts:
                corpus.add(text, number)
        frame = corpus.frame("role", "group")
    return frame.assign(words=frame.group.map(dict(enumerate(sum(text.words for text in texts) for texts in groups))))


def main(docs: Path) -> None:
    texts = [account(doc) for doc in DocBin().from_disk(docs).get_docs(Vocab())]
    truth = rates([texts]).head(ROWS).set_index(KEY).rate.rename("truth")
    random, results = np.random.default_rng(0), {}
    for size in (5, 20, 50):
        pairs = ([[texts[i] for i in drawn] for drawn in random.choice(len(texts), (2, size))] for _ in range(TRIALS))
        found = pd.concat(map(rates, pairs)).join(truth, on=KEY, how="inner")
        low, high = (chi2.ppf(q, 2 * found["count"] + extra) / 2 for q, extra in ((0.025, 0), (0.975, 2)))
        expected = found.truth * found.words / PER_WORDS
        results[f"{size} texts a group"] = {
            "ours": f"{found.truth.between(found.rate_low, found.rate_high).mean():.0%}",
            "verbs taken as independent": f"{expected.between(np.nan_to_num(low), high).mean():.0%}",
        }
    show(results)


if __name__ == "__main__":
    steps.run(main)
