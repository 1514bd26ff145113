"""The group or period that each text belongs to."""

import re
from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime
from itertools import zip_longest
from typing import Any

import pandas as pd
from dateutil import parser
from spacy.tokens import Doc

from ..errors import InputError
from ..files.reading import find_column
from .names import folded

BLANK = "(blank)"
PERIODS = {
    "decade": lambda date: f"{date.year // 10}0s",
    "year": lambda date: str(date.year),
    "quarter": lambda date: f"{date.year}-Q{(date.month + 2) // 3}",
    "month": lambda date: f"{date:%Y-%m}",
    "week": lambda date: f"{date:%G-W%V}",
    "day": lambda date: f"{date:%Y-%m-%d}",
}
# A date is read against both, and what it leaves out shows as a difference.
_DEFAULTS = datetime(1904, 1, 1), datetime(2016, 12, 28)
_YEAR_FIRST = re.compile(r"\s*\d{4}")
_MISSING: Any = object()


class Groups:
    """Names that differ only in case, spacing or a final stop are one group, under the first of them."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def named(self, value: Any) -> Hashable:
        if not isinstance(value, Hashable):
            raise InputError(f"A text's group is one value, and not the {type(value).__name__} {value!r}.")
        if isinstance(value, str):
            name = " ".join(value.split()) or BLANK
            return self._names.setdefault(folded(name).rstrip("."), name)
        return BLANK if pd.isna(value) else value


def with_groups(docs: Iterable[Doc], by: str | Iterable[Any] | None) -> Iterator[tuple[Doc, Any]]:
    if by is None:
        yield from ((doc, None) for doc in docs)
    elif isinstance(by, str):
        is_found = None
        for doc in docs:
            key = find_column((key for key in doc.user_data if isinstance(key, str)), [by])
            is_found = is_found or key is not None
            yield doc, doc.user_data.get(key or by)
        if is_found is False:
            raise InputError(f"No Doc has {by!r} in its user_data. Give `by` a list or column, with a value for each.")
    else:
        for number, (doc, value) in enumerate(zip_longest(docs, by, fillvalue=_MISSING)):
            if doc is _MISSING or value is _MISSING:
                shorter = "Docs" if doc is _MISSING else "values"
                raise InputError(f"`by` needs one value for each Doc, but the {shorter} end after {number}.")
            yield doc, value


def period_of(typed: str, period: str, day_first: bool) -> str | None:
    """None unless the date, in this order of day and month, is valid and tells its period."""
    if not typed.strip():
        return BLANK
    day_first = day_first and not _YEAR_FIRST.match(typed)
    try:
        dates = [parser.parse(typed, default=default, dayfirst=day_first, ignoretz=True) for default in _DEFAULTS]
    except (ValueError, OverflowError):
        return None
    # dateutil quietly takes the other order where the one asked for is impossible.
    if (numbers := re.match(r"\s*(\d\d?)[-./]\s*(\d\d?)[-./]", typed)) and int(numbers[1 + day_first]) > 12:
        return None
    first, second = map(PERIODS[period], dates)
    return first if first == second else None


def is_day_first(dates: Iterable[tuple[str, str]], period: str, asked: bool | None) -> bool:
    """Whether a column's dates, each with its place in the file, have the day before the month."""
    orders, doubt = [False, True] if asked is None else [asked], None
    for typed, where in dates:
        readings = {order: found for order in orders if (found := period_of(typed, period, order))}
        if not readings:
            raise InputError(f"{where}: can't tell the {period} of {typed!r}. Write dates such as 2024-01-31.")
        orders = list(readings)
        if doubt is None and len(set(readings.values())) > 1:
            doubt = f"{where}: {typed} may begin with the day or the month. Add --day-first or --month-first."
    if doubt and len(orders) > 1:
        raise InputError(doubt)
    return orders[0]
