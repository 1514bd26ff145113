"""The word lists: verbs that open imperatives, the synonyms that pooling chooses from, and classes of nouns."""

from functools import cache, cached_property

from ..storage.model import TableModel


class Lexicon(TableModel):
    KIND = "lexicon"

    @cached_property
    def english_verbs(self) -> frozenset[str]:
        """Base forms that are verbs more often than anything else."""
        return frozenset(self.table["en_verbs"])

    @cached_property
    def german_verbs(self) -> dict[str, str]:
        """The infinitive of each imperative and second-person form of everyday verbs."""
        return self.table["de_verbs"]

    @cached_property
    def noun_classes(self) -> dict[str, str]:
        """WordNet's class for each English noun's commonest sense, such as "food"."""
        return {noun: name for name, nouns in self.table["en_nouns"].items() for noun in nouns.split()}


@cache
def shipped() -> Lexicon:
    return Lexicon.load()


@cache
def synonyms(language: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for group in shipped().table[f"{language}_synonyms"]:
        for word in group:
            found.setdefault(word, set()).update(group)
    return found
