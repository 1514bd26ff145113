import pytest

from spacy_verbpred import InputError
from spacy_verbpred.agency.groups import is_day_first, period_of


def periods(dates, period="month", asked=None):
    day_first = is_day_first(((date, f"line {number}") for number, date in enumerate(dates, 1)), period, asked)
    return [period_of(date, period, day_first) for date in dates]


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-02-01", "2024-01-31 23:59:00"],
        ["01/02/2024", "31/01/2024"],
        ["2/1/24", "1/31/24"],
        ["1.2.2024", "31.1.2024"],
        ["1 Feb 2024", "January 31st, 2024"],
        ["Thu Feb 01 21:34:06 +0000 2024", "2024-01"],
        ["2024-02-01", "31/01/2024"],
        ["20240201", "20240131"],
    ],
)
def test_any_spelling_of_a_date(dates):
    assert periods(dates) == ["2024-02", "2024-01"]


def test_each_period():
    found = [periods(["2024-12-30"], name)[0] for name in ("decade", "year", "quarter", "week", "day")]
    assert found == ["2020s", "2024", "2024-Q4", "2025-W01", "2024-12-30"]
    assert periods(["1947", "1789", " "], "decade") == ["1940s", "1780s", "(blank)"]


def test_the_order_is_asked_for_only_where_it_matters():
    with pytest.raises(InputError, match="line 2.*--day-first"):
        periods(["03/03/2024", "01/02/2024"])
    assert periods(["01/02/2024"], asked=True) == ["2024-02"]
    assert periods(["01/02/2024"], "year") == ["2024"]


@pytest.mark.parametrize("dates", [["2024-01-01", "2024"], ["31/01/2024", "01/31/2024"], ["", "soon"], ["", "May 3"]])
def test_a_date_that_does_not_tell_its_period_is_refused(dates):
    with pytest.raises(InputError, match="line 2: can't tell the month"):
        periods(dates)
