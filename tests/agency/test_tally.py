import numpy as np
import pytest
from scipy import stats

from spacy_verbpred.agency import tally


def test_groups_get_rates_zeros_and_their_order(tabled):
    texts = [
        ("week 10", 100, ["Acme sue Bolt"] * 2),
        ("Ｗeek  10. ", 100, []),
        ("week 9", 50, ["Bolt win"]),
        (None, 1, []),
    ]
    rows = tabled(texts).query("entity == 'Acme'")
    assert rows[["party", "count", "rate"]].values.tolist() == [
        ["(blank)", 0, 0],
        ["week 9", 0, 0],
        ["week 10", 2, 100],
    ]


def test_zeros_are_given_only_for_the_commonest_rows(tabled, monkeypatch):
    monkeypatch.setattr(tally, "ZEROS", 2)
    table = tabled([("a", 9, ["Acme win"] * 2), ("b", 9, ["Bolt win"])])
    assert table[["entity", "count"]].values.tolist() == [["Acme", 2], ["Acme", 0], ["Bolt", 1]]


def test_verbs_that_bunch_in_one_text_give_a_wider_interval(tabled):
    even = [("even", 100, ["Acme win"])] * 40
    bunched = [("bunched", 100, [])] * 39 + [("bunched", 100, ["Acme win"] * 40)]
    rows = [tabled(texts).iloc[0] for texts in (even, bunched)]
    assert rows[0].rate == rows[1].rate == 100
    assert (rows[0].rate_low, rows[0].rate_high) == pytest.approx((71.4, 136.2), rel=0.02)  # Poisson's, for 40
    assert rows[1].rate_low < 5 and rows[1].rate_high > 500


def test_one_text_has_no_interval(tabled):
    row = tabled([("a", 1000, ["Acme win"] * 50)]).iloc[0]
    assert row.rate == 500 and np.isnan([row.rate_low, row.rate_high]).all()


def test_intervals_cover_the_true_rate_of_bunched_counts(tabled):
    random, rate = np.random.default_rng(0), 0.01
    words = random.integers(100, 600, (200, 15))
    counts = random.poisson(rate * words * random.gamma(0.7, 1 / 0.7, words.shape))
    texts = [(group, int(words[group, i]), ["Acme win"] * n) for (group, i), n in np.ndenumerate(counts)]
    table = tabled(texts)
    assert ((table.rate_low <= 100) & (table.rate_high >= 100)).mean() >= 0.93
    assert (table.rate_high - table.rate_low).median() < 200


def test_spellings_in_one_text_count_as_one_entity(tabled):
    mixed, plain = ([("a", 50, ["Acme win", f"{name} win"]), ("a", 70, [])] for name in ("ACME", "Acme"))
    assert tabled(mixed).drop(columns="spellings").equals(tabled(plain).drop(columns="spellings"))


def test_a_verb_done_to_oneself_is_one_verb(tabled):
    row = tabled([("a", 9, ["Acme blame Acme ACME"])], "entity", None).iloc[0]
    assert (row["count"], row.as_subject, row.as_object) == (1, 1, 1)


def test_a_score_has_students_interval_over_texts(tabled):
    values = {"win": 1.0, "lose": -1.0, "draw": 0.25, "wait": 0.0}
    texts = [("a", 9, [f"Acme {verb}"] * 5) for verb in values] * 5
    row = tabled(texts, listed={("power", "subject"): values}).iloc[0]
    expected = stats.ttest_1samp(list(values.values()) * 5, 0).confidence_interval()
    assert (row.power, row.power_low, row.power_high) == pytest.approx((0.0625, *expected), abs=0.001)
    assert row.power_verbs == row.power_listed == 100


def test_a_few_equal_scores_are_not_certain(tabled):
    row = tabled([("a", 9, ["Acme win"])] * 3, listed={("power", "subject"): {"win": 1, "lose": -1}}).iloc[0]
    assert row.power_low < 0 and row.power == row.power_high == 1


def test_the_users_names_never_replace_our_columns(tabled):
    table = tabled([("a", 9, ["Acme win"])], "cluster", "label", listed={("count", "subject"): {"win": 7}})
    assert table.loc[0, ["group", "label", "count", "count_score"]].tolist() == ["a", "win", 1, 7]
