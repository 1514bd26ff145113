"""A table of actors, cut to fit a terminal."""

import re
from shutil import get_terminal_size
from textwrap import shorten

import pandas as pd

ROWS = 30
NARROWEST = 20  # characters of a list
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def for_screen(table: pd.DataFrame) -> str:
    """The first rows. The lists of verbs and others share what the other columns leave of the terminal's width."""
    if table.empty:
        return "Nobody acts in these texts.\n"
    head = table.head(ROWS).drop(columns="spellings", errors="ignore")
    lists = [name for name in ("verbs", "others") if name in head]
    shown = head.drop(columns=lists)
    room = max(get_terminal_size().columns - len(_written(shown).splitlines()[0]), 0)
    fitting = lists[: room // NARROWEST]
    for name in fitting:
        shown[name] = [shorten(cell, room // len(fitting) - 1, placeholder=" …") for cell in head[name]]
    return f"{_written(shown)}\n{len(shown)} of {len(table):,} rows. Save the whole table with -o actors.csv.\n"


def _written(table: pd.DataFrame) -> str:
    return _CONTROLS.sub(" ", table.to_string(index=False, float_format="{:.2f}".format, na_rep=""))
