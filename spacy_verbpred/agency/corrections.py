"""A user's corrections to the merged names, read from a file, a DataFrame or a dict."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from ..errors import InputError
from ..files.csv_cells import unguarded
from ..files.reading import find_column, read_rows

Merges: TypeAlias = str | Path | pd.DataFrame | Mapping[str, str]


def read_merges(source: Merges | None) -> dict[str, str]:
    own: dict[str, str] = {}
    for where, values in _rows(source):
        cells = (values.get(find_column(values, [name]) or "") for name in ("spelling", "entity"))
        spelling, entity = ("" if pd.isna(cell) else unguarded(" ".join(str(cell).split())) for cell in cells)
        if not (spelling and entity):
            raise InputError(f"{where}: a merge needs a value in each of the columns spelling and entity.")
        if own.setdefault(spelling, entity) != entity:
            raise InputError(f"{where}: {spelling!r} is given both to {own[spelling]!r} and to {entity!r}.")
    return own


def _rows(source: Merges | None) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(source, str | Path):
        for row in read_rows(source, wanted=("spelling", "entity")):
            yield row.where, row.values
    elif isinstance(source, pd.DataFrame):
        for number, values in enumerate(source.rename(columns=str).to_dict("records"), 1):
            yield f"Row {number} of the merges", values
    else:
        for spelling, entity in dict(source or {}).items():
            yield f"The merge of {spelling!r}", {"spelling": spelling, "entity": entity}
