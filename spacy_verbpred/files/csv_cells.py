"""What a cell needs to pass through a CSV file as the text that it is."""

import re

NUL_STAND_IN = "\ud800"  # before Python 3.11, the csv module refuses a NUL; no decoded text holds this
# What a spreadsheet would run. A signed number is no formula.
_FORMULA = re.compile(r"\s*(?![+-]\d*[.,]?\d+([eE][+-]?\d+)?%?\s*\Z)[=+\-@]\s*\S")


def guarded(text: str) -> str:
    """With an apostrophe before what looks like a formula, as "@alice" does."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
