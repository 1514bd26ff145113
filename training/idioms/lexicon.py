"""Lists of idioms: one dictionary form a line, with # before a comment."""

from collections.abc import Sequence
from pathlib import Path

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import read_texts
from spacy_verbpred.idioms import model
from spacy_verbpred.storage.table import SHIPPED, Table

WIKTIONARY = {"source": "Wiktionary's list of English idioms, by its editors", "licence": "CC BY-SA"}


def read(paths: Sequence[Path] | None) -> list[str]:
    """The idioms of the given lists, or the shipped lexicon if there is none."""
    if not paths:
        return Table.read(SHIPPED / "idioms.zip", kind=model.KIND)["idioms"]
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} is missing. docs/idiom_cohesion.md says where to get the lists.")
    lines = (line.strip() for path in paths for line in read_texts(path))
    return [line for line in lines if line and not line.startswith("#")]
