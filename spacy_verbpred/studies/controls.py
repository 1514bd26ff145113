"""What the controlled tests hold constant: word class, whether a word was just mentioned, and the user's covariates."""

from collections.abc import Sequence

import numpy as np
from pandas import DataFrame, Series, to_numeric

from ..errors import InputError
from ..files.reading import find_column
from ..fragments.columns import cell_text
from ..fragments.scripts import name_key
from .words import OURS, carried_name

MOST_LEVELS = 30
Terms = dict[str, dict[str, Series]]  # for each control, its columns in a regression


def controls(words: DataFrame, covariates: Sequence[str]) -> DataFrame:
    """A column for each control, of numbers or else of categories."""
    usable = [name for name in words if name not in OURS or name in ("position", "sentence")]
    found = {name: words[name] for name in ("word_class", "mentioned") if name in words}
    for asked in covariates:
        name = find_column(usable, [carried_name(asked), asked])
        if name is None and asked not in found:
            raise InputError(f"There is no column {asked!r} to take as a covariate. Choose among: {', '.join(usable)}.")
        if name is not None:
            found[name] = _values(words, name)
    return DataFrame(found)


def _values(words: DataFrame, name: str) -> Series:
    texts = words[name].map(cell_text)
    if (empty := texts == "").any():
        line = words["line"][empty].iloc[0]
        raise InputError(f"Line {line}: the covariate {name!r} is empty. Fill it in, or leave the row out.")
    numbers = to_numeric(texts.str.replace(",", "."), errors="coerce")
    is_number = np.isfinite(numbers)
    if is_number.all():
        may_mark_thousands = texts.str.fullmatch(r"[1-9]\d{0,2},\d{3}").any()
        marks_decimals = texts.str.fullmatch(r".*,(\d\d?|\d{4,})").any()
        if may_mark_thousands and not marks_decimals:
            raise InputError(f"In the covariate {name!r}, a comma may mark thousands or decimals. Write 1234 or 1.234.")
        return numbers
    if is_number.mean() > 0.5:
        line, text = words["line"][~is_number].iloc[0], texts[~is_number].iloc[0]
        raise InputError(f"Line {line}: the covariate {name!r} is {text!r}, where most rows have a number.")
    levels = texts.map(name_key)
    if levels.nunique() > MOST_LEVELS:
        raise InputError(f"The covariate {name!r} has {levels.nunique()} categories, where up to {MOST_LEVELS} fit.")
    return levels


def informative(words: DataFrame, held: DataFrame) -> DataFrame:
    """Without the categories whose words are all omitted or all said, which say nothing of the other predictors.

    Their own estimate would be infinite, and the others tend to what they are without them.
    """
    categories = [name for name in held if _is_categorical(held[name])]
    size = None
    while size != len(words):
        size = len(words)
        for name in categories:
            words = words[words["omitted"].groupby(held[name]).transform("nunique") > 1]
    return words


def terms(held: DataFrame) -> Terms:
    """A category's first level is its baseline. A column that follows from the earlier ones is left out."""
    found: Terms = {}
    matrix = np.ones((len(held), 1))
    for name, values in held.items():
        if values.dtype.kind in "fiu":
            columns = {str(name): values}
        else:
            columns = {f"{name}={level}": values == level for level in sorted(set(values))[1:]}
        for term, column in columns.items():
            deviation = column.astype(float).std(ddof=0)
            wider = np.column_stack([matrix, (column - column.mean()) / deviation]) if deviation > 0 else matrix
            if np.linalg.matrix_rank(wider) > matrix.shape[1]:
                found.setdefault(str(name), {})[term], matrix = column, wider
    return found


def _is_categorical(values: Series) -> bool:
    return values.dtype.kind not in "fiu" or values.nunique() <= 2
