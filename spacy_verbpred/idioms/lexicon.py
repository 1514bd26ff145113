"""What is known of each idiom, and reading that from what users give."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError

REGISTERS = ("neutral", "informal", "dated", "vulgar", "offensive")
POLARITIES = {"-1": -1, "−1": -1, "0": 0, "1": 1, "+1": 1}
_SYNSET = re.compile(r"\S+\.v\.\d\d")
Given = str | Path | Mapping[str, Any]


class Entry(NamedTuple):
    """`variants` are other wordings, which are found under the name of `idiom`."""

    idiom: str
    variants: tuple[str, ...] = ()
    meaning: str | None = None
    register: str | None = None
    polarity: int | None = None
    synset: str | None = None

    def corrected(self, other: "Entry") -> "Entry":
        """With the fields that `other` has, and the variants of both."""
        changes = {name: value for name, value in other._asdict().items() if value is not None}
        variants = tuple(dict.fromkeys((*self.variants, *other.variants)))
        return self._replace(**changes)._replace(idiom=self.idiom, variants=variants)


def entries(given: Given | Iterable[Given]) -> Iterator[Entry]:
    """From a dictionary form, a dict of fields, a dict from forms to their fields, a file, or a list of these."""
    if isinstance(given, str):
        yield Entry(given)
    elif isinstance(given, Path):
        yield from _read(given)
    elif isinstance(given, Mapping) and given and all(isinstance(fields, Mapping) for fields in given.values()):
        yield from (_entry({**fields, "idiom": idiom}) for idiom, fields in given.items())
    elif isinstance(given, Mapping):
        yield _entry(given)
    elif isinstance(given, Iterable) and not isinstance(given, bytes) and not hasattr(given, "columns"):
        for item in given:
            yield from entries(item)
    else:
        raise InputError(
            f"An idiom is given as a string, a dict of its fields or a Path, not as {type(given).__name__}."
        )


def _read(path: Path) -> Iterator[Entry]:
    """A table with a column for each field, or a plain list with # before a comment."""
    from ..files.reading import find_column, read_rows

    for row in read_rows(path, wanted=Entry._fields):
        columns = {name: find_column(row.values, [name]) for name in Entry._fields}
        columns["idiom"] = find_column(row.values, ["idiom", "text"])
        if columns["idiom"] is None:
            raise InputError(f"{row.where} has no column named idiom. Its columns are: {', '.join(row.values)}.")
        if not str(row.values[columns["idiom"]]).lstrip().startswith("#"):
            yield _entry({name: row.values[column] for name, column in columns.items() if column}, f"{row.where}: ")


def _entry(fields: Mapping[str, Any], where: str = "") -> Entry:
    if unknown := [name for name in fields if name not in Entry._fields]:
        raise InputError(f"An idiom has no field {unknown[0]!r}. Its fields are: {', '.join(Entry._fields)}.")
    variants = fields.get("variants")
    variants = variants if isinstance(variants, list | tuple | set) else (_text(variants) or "").split("|")
    idiom, meaning, register, polarity, synset = (
        _text(fields.get(name)) for name in Entry._fields if name != "variants"
    )
    if idiom is None:
        raise InputError(f"{where}The field 'idiom', for the dictionary form, is missing or empty.")
    register, polarity = register and register.lower(), polarity and polarity.removesuffix(".0")
    for name, value, choices in (("register", register, REGISTERS), ("polarity", polarity, POLARITIES)):
        if value is not None and value not in choices:
            allowed = ", ".join(REGISTERS) if name == "register" else "-1, 0, 1"
            raise InputError(f"{where}{idiom!r} has the {name} {value!r}. Choose from {allowed}.")
    if synset is not None and not _SYNSET.fullmatch(synset):
        raise InputError(f"{where}{idiom!r} has the synset {synset!r}. Name a WordNet verb sense, such as 'die.v.01'.")
    wordings = tuple(filter(None, map(_text, variants)))
    return Entry(idiom, wordings, meaning, register, POLARITIES.get(polarity or ""), synset and synset.lower())


def _text(value: Any) -> str | None:
    """None for an empty cell, which pandas gives as NaN."""
    return None if value is None or value != value else " ".join(str(value).split()) or None
