"""How often the study finds an effect in omissions that are random, and whether it recovers a planted one.

The messages are DeScript's, so surprisal is distributed as in real data. Scripts and subjects differ in how much they
omit, and scripts also in their slope where an effect is planted.
"""

from collections.abc import Mapping

import numpy as np
from pandas import DataFrame, concat
from scipy.special import expit
from tqdm import trange

from spacy_verbpred.fragments.script import ScriptModel
from spacy_verbpred.fragments.scripts import Scripts
from spacy_verbpred.fragments.words import NOUN, VERB
from spacy_verbpred.studies.regressions import UNIGRAM, regressions, with_slope
from spacy_verbpred.studies.words import measures
from training.steps import run

PLANTED = -0.3


def simulate(
    models: Mapping[str, ScriptModel], subjects: int, slope: float, seed: int, verbs_only: bool = False
) -> DataFrame:
    """Each subject says one message in each script. As in a real study, the models are built from those messages.

    A message's first word counts as its verb, as it is in nearly all of DeScript's.
    """
    chance = np.random.default_rng(seed)
    habits = chance.normal(0, 0.5, subjects)
    rows = []
    for script, source in models.items():
        messages, counts = list(source.counts), np.array(list(source.counts.values()))
        said = [messages[index] for index in chance.choice(len(messages), subjects, p=counts / counts.sum())]
        model = ScriptModel({message: said.count(message) for message in said}, counts_ends=True)
        level, own_slope = chance.normal(-1.5, 0.7), chance.normal(slope, abs(slope) / 3)
        for subject, message in enumerate(said):
            bits = np.array(model.unigram_surprisal(message))
            is_verb = np.arange(len(bits)) == 0
            chances = expit(level + habits[subject] + own_slope * (bits - 6) + verbs_only)
            omitted = (chance.random(len(bits)) < chances * (is_verb | (not verbs_only))).tolist()
            scores = model.score(message, np.flatnonzero(omitted).tolist())
            for score, verb, flag, following in zip(scores, is_verb, omitted, [*omitted[1:], None], strict=True):
                keys = {"script": script, "subject": subject, "word_class": VERB if verb else NOUN}
                rows.append(keys | measures(score, omitted=flag, next_omitted=following))
    return DataFrame(rows)


def main(runs: int = 200, scripts: int = 24, subjects: int = 30) -> None:
    shipped = Scripts.read()
    models = {name: shipped[name] for name in list(shipped)[:scripts]}
    for title, verbs_only in {"Any word omitted at random": False, "Only verbs omitted at random": True}.items():
        studies = [simulate(models, subjects, 0, seed, verbs_only) for seed in trange(runs, desc=title)]
        paper = concat(regressions(words)[1] for words in studies)
        controlled = concat(regressions(words, words[["word_class"]])[1] for words in studies)
        print(f"{title}, {runs} runs. The share of tests with p < .05:")
        for place, (model, term) in enumerate(zip(paper["model"][:5], paper["term"][:5], strict=True)):
            ps = [tests.loc[[place], "p"].dropna() for tests in (paper, controlled)]
            shares = [f"{(p < 0.05).mean():.1%} of {len(p)}" for p in ps]
            print(f"  {model} model, {term}: as in the paper {shares[0]}, controlled {shares[1]}")
    planted = DataFrame(
        with_slope(simulate(models, subjects, PLANTED, seed), "unigram", UNIGRAM)[1]
        for seed in trange(runs, runs + runs // 3, desc="Planted")
    )
    covered = (abs(planted["estimate"] - PLANTED) < 1.96 * planted["se"]).mean()
    print(f"Planted slope {PLANTED}: mean estimate {planted['estimate'].mean():.3f}", end=", ")
    print(f"found in {(planted['p'] < 0.05).mean():.0%} of {len(planted)} runs, in its 95% interval in {covered:.0%}")


if __name__ == "__main__":
    run(main)
