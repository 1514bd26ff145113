"""The tables that researchers bring: a file, a DataFrame or a list of dicts, with columns found by name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union
from unicodedata import normalize

from ..errors import InputError
from ..files.csv_cells import unguarded
from ..files.reading import Row, find_column, read_rows
from .pooling import Synonyms
from .scripts import name_key

if TYPE_CHECKING:
    from pandas import DataFrame

Data = Union[str, Path, "DataFrame", Iterable[Mapping[str, Any]]]

SCRIPT = ("script", "situation", "scenario", "item")
SUBJECT = ("subject", "subj", "participant", "speaker", "subject_id", "participant_id")
UTTERANCE = ("utterance", "text", "response", "answer")
FULL = ("full", "full_form", "full_sentence")
CONTEXT = ("context", "question", "story", "previous_turn")
MISSING = re.compile("NA|NaN|NULL|#?[Nn]/[Aa]|[-–—.]+")  # as R, Excel and SPSS write an empty cell, or people type it


class Names:
    """The first spelling of each script's or subject's name, so that "Pasta" and "pasta " are one."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], str] = {}

    def spelling(self, cells: Mapping[str, str], role: str, row: Row) -> str:
        if not cells[role]:
            raise InputError(f"{row.where}: the {role} is empty. Fill it in on every row.")
        return self._first.setdefault((role, name_key(cells[role])), cells[role])


def read_columns(
    data: Data, columns: Mapping[str, Sequence[str]], *, optional: Collection[str] = (), **reading: Any
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each row with its text in each role. `columns` gives the names that a role's column may have."""
    wanted = [name for names in columns.values() for name in names]
    rows = read_rows(data, wanted=wanted, **reading) if isinstance(data, str | Path) else _rows_in_memory(data)
    for row in rows:
        found = {role: find_column(row.values, names) for role, names in columns.items()}
        for role, column in found.items():
            if column is None and role not in optional:
                raise InputError(f"{row.where}: no column is named {role!r}. Rename one of: {', '.join(row.values)}.")
        yield row, {role: cell_text(row.values[column], role) if column else "" for role, column in found.items()}


def read_synonyms(synonyms: Synonyms | str | Path) -> Synonyms:
    """A file has a group on each line, divided by commas, semicolons or tabs, with the pool's name first."""
    if not isinstance(synonyms, str | Path):
        return synonyms if isinstance(synonyms, Mapping) else list(synonyms)
    lines = (row.values["text"] for row in read_rows(synonyms, extension="txt", split="line"))
    return [[word.strip('" ') for word in re.split("[,;\t]", line)] for line in lines]


def _rows_in_memory(data: Any) -> Iterator[Row]:
    is_frame = hasattr(data, "itertuples")  # without importing pandas
    records = data.astype(object).where(data.notna(), None).to_dict("records") if is_frame else data
    for number, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise InputError(
                "Give a table as a file's path, a pandas DataFrame or a list with a dict for each row. "
                f"Row {number} is of type {type(record).__name__}."
            )
        yield Row({str(name): value for name, value in record.items()}, "the table", number)


def cell_text(value: Any, role: str = "") -> str:
    """In single spaces, and without the quote that guards a formula. A script or subject may well be called "NA"."""
    if value is None or value != value:  # NaN
        return ""
    text = " ".join(normalize("NFC", str(value)).replace("\0", "").split())
    if role not in ("script", "subject") and MISSING.fullmatch(text):
        return ""
    return unguarded(text)
