"""The shipped word lists: verbs that open imperatives, and the synonyms that pooling chooses from."""

from functools import cache

from ..storage.table import SHIPPED, Table

KIND = "lexicon"


@cache
def english_verbs() -> frozenset[str]:
    """Base forms that are verbs more often than anything else."""
    return frozenset(_table()["en_verbs"])


@cache
def german_verbs() -> dict[str, str]:
    """The infinitive of each imperative and second-person form of everyday verbs."""
    return _table()["de_verbs"]


@cache
def synonyms(language: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for group in _table()[f"{language}_synonyms"]:
        for word in group:
            found.setdefault(word, set()).update(group)
    return found


@cache
def _table() -> Table:
    return Table.read(SHIPPED / "lexicon.zip", kind=KIND)
