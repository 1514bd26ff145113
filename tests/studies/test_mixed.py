import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks.fragments.lme4 import MODELS, fit_simulated
from benchmarks.fragments.simulation import simulate
from spacy_verbpred import Scripts
from spacy_verbpred.studies import mixed
from spacy_verbpred.studies.laplace import Design, Laplace
from spacy_verbpred.studies.regressions import UNIGRAM, with_slope

HERE = Path(__file__).parent
ROWS = 400
SUBJECT, SCRIPT = np.arange(ROWS) % 20, np.arange(ROWS) // 40
X = np.random.default_rng(0).normal(size=ROWS)
Y = np.random.default_rng(1).random(ROWS) < expit(X + np.sin(SUBJECT) + np.cos(SCRIPT))


@pytest.mark.parametrize("name", MODELS)
def test_fits_equal_lme4(name):
    """lme4.json has lme4 2.0.6's fits, with tolPwrss 1e-12, of a study simulated in the paper's shape."""
    expected = json.loads((HERE / "lme4.json").read_text())[name]
    fit = fit_simulated(pd.read_csv(HERE / "sim.csv.gz"), name)
    assert fit.problems == ()
    for part, values in expected.items():
        assert getattr(fit, part) == pytest.approx(values, abs=2e-4)


def test_the_gradient_is_that_of_the_likelihood():
    fixed = np.column_stack([np.ones(ROWS), X])
    model = Laplace(Design(Y * 1.0, np.ones(ROWS), fixed, SUBJECT, SCRIPT, np.column_stack([np.ones(ROWS), fixed])))
    at = np.array([0.2, 0.5, 0.8, 0.6, -0.3, 0.4])
    assert model(at)[1] == pytest.approx(approx_fprime(at, lambda point: model(point)[0], 1e-5), abs=2e-3)


def test_one_subject_in_one_script_is_plain_logistic_regression():
    fit = mixed.fit(Y, {"x": X}, subject=[0] * ROWS, script=[0] * ROWS, slopes={"x": X})
    plain = LogisticRegression(C=1e9, tol=1e-9).fit(X[:, None], Y)
    assert (list(fit.estimates.values()), fit.problems) == (
        pytest.approx([*plain.intercept_, *plain.coef_[0]], abs=1e-4),
        (),
    )


@pytest.mark.parametrize(
    ("outcome", "x", "problem"),
    [
        (X > 0, X, "separated"),
        (Y & (X > 0), X > 0, "separated"),
        (np.zeros(ROWS), X, "separated"),
        (SUBJECT % 2, X, "separated"),
        (Y, np.ones(ROWS), "collinear"),
    ],
    ids=["completely", "partly", "no omissions", "by subject", "constant"],
)
def test_a_fit_without_an_estimate_is_reported(outcome, x, problem):
    fit = mixed.fit(outcome, {"x": x}, subject=SUBJECT, script=SCRIPT)
    assert problem in fit.problems and not fit.usable


def test_groups_that_do_not_differ_make_a_singular_fit():
    fit = mixed.fit(np.tile(Y[:40], 10), {"x": np.tile(X[:40], 10)}, subject=SUBJECT, script=SCRIPT)
    assert fit.problems == ("singular",) and fit.usable
    assert fit.variation["sd script (Intercept)"] < 1e-3


def test_an_optimiser_that_stops_early_is_reported(monkeypatch):
    minimize = mixed.minimize
    monkeypatch.setattr(
        mixed, "minimize", lambda *args, **kwargs: minimize(*args, **kwargs | {"options": {"maxiter": 1}})
    )
    words = pd.DataFrame({"omitted": Y, UNIGRAM: X, "subject": SUBJECT, "script": SCRIPT})
    _, test = with_slope(words, "unigram", UNIGRAM)
    assert "unconverged" in test["problems"] and np.isnan(test["p"])


def test_a_planted_effect_is_recovered_and_random_omissions_show_none():
    shipped = Scripts.read()
    models = {name: shipped[name] for name in list(shipped)[:16]}
    _, planted = with_slope(simulate(models, 60, -0.5, seed=0), "unigram", UNIGRAM)
    assert planted["p"] < 0.001 and planted["estimate"] == pytest.approx(-0.5, abs=0.15)
    random = [with_slope(simulate(models, 15, 0, seed), "unigram", UNIGRAM)[1]["p"] for seed in range(20)]
    assert sum(p >= 0.05 for p in random) >= 17
