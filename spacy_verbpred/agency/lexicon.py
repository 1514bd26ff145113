"""A user's scores for the subjects and objects of verbs, read from a file, a DataFrame or a dict."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any, TypeAlias

import pandas as pd

from ..errors import InputError
from ..files.reading import find_column, read_rows
from ..language.inflection import verb_base
from .names import folded

Source: TypeAlias = str | Path | pd.DataFrame | Mapping[str, float | tuple[float, float]]
Scale = tuple[str, str]  # a score's name, and the role that gets it
Listed = dict[Scale, dict[str, float]]

VERB_COLUMNS = ("verb", "lemma", "word", "term")
ROLES = {"subject": "subject", "agent": "subject", "object": "object", "theme": "object"}
BLANKS = ("", "na", "n/a", "nan", "none", "null", "-", "<na>")
# The labels of Sap and others' connotation frames, as Riveter scores them.
LABELS = {
    "agency_pos": {"subject": 1}, "agency_equal": {"subject": 0}, "agency_neg": {"subject": -1},
    "power_agent": {"subject": 1, "object": -1}, "power_equal": {"subject": 0, "object": 0},
    "power_theme": {"subject": -1, "object": 1},
}  # fmt: skip
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def read_lexicon(source: Source) -> Listed:
    """Each scale's score for each verb. A verb that is listed twice gets the mean."""
    scores: defaultdict[Scale, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    faults: dict[str, str] = {}
    for where, values in _rows(source):
        verb_column = find_column(values, VERB_COLUMNS)
        if verb_column is None:
            raise InputError(f"{where}: a lexicon needs a column named verb. This one has: {', '.join(values)}.")
        verb = _verb(str(values[verb_column] or ""))
        for column, value in values.items():
            if column == verb_column or (cell := folded(str(value)).strip()) in BLANKS:
                continue
            name, role = _scale(column)
            if (by_role := LABELS.get(cell) or _number(cell, role, where)) is None:
                faults.setdefault(name, f"{where}: {column} is {value!r}, where a number is needed.")
            elif not verb:
                raise InputError(f"{where}: this row has a score, but no verb.")
            for role, score in (by_role or {}).items():
                scores[name, role][verb].append(score)
    # A column without any number holds notes.
    if fault := next((faults[name] for name, _ in scores if name in faults), None):
        raise InputError(fault)
    if not scores:
        raise InputError("The lexicon has no scores. Give it the columns verb, subject and object, with numbers.")
    return {scale: {verb: fmean(found) for verb, found in verbs.items()} for scale, verbs in scores.items()}


def _rows(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(source, str | Path):
        yield from ((row.where, row.values) for row in read_rows(source, wanted=VERB_COLUMNS))
    elif isinstance(source, pd.DataFrame):
        for number, values in enumerate(source.rename(columns=str).to_dict("records"), 1):
            yield f"The lexicon's row {number}", values
    elif isinstance(source, Mapping):
        for verb, score in source.items():
            subject, target = score if isinstance(score, tuple | list) else (score, None)
            yield f"The lexicon's entry {verb!r}", {"verb": verb, "subject": subject, "object": target}
    else:
        raise InputError(f"A lexicon is a file, a DataFrame or a dict, and not {type(source).__name__}.")


def _verb(typed: str) -> str:
    words = " ".join(re.findall(r"(?:[^\W_]|['-])+", unicodedata.normalize("NFKC", typed).casefold()))
    first, *rest = words.removeprefix("to ").split(" ")
    return " ".join([verb_base(first), *rest])


def _scale(column: str) -> Scale:
    """The column `power_object` scores the object's power, and one that names no role scores the subject."""
    words = re.findall(r"[^\W_]+", column.casefold())
    role = next((ROLES[word] for word in words if word in ROLES), "subject")
    return "_".join(word for word in words if word not in ROLES) or "score", role


def _number(cell: str, role: str, where: str) -> dict[str, float] | None:
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell):
        raise InputError(f"{where}: the comma in {cell} may mark thousands or decimals. Write decimals with a point.")
    try:
        number = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    return {role: number} if math.isfinite(number) else None
