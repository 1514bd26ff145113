"""What the extractor knows of verbs."""

from ..language.inflection import verb_base
from ..storage.table import Table


class KnownVerbs:
    def __init__(self, table: Table) -> None:
        self.transitive: dict[str, bool] = table["transitive"]  # whether each seldom does without an object

    def base(self, lemma: str) -> str:
        """Undo an inflection that the lemmatizer left, as it does when the tag is wrong, or the "g" is dropped."""
        if lemma in self.transitive:
            return lemma
        base = verb_base(f"{lemma}g" if lemma.endswith("in") else lemma)
        return base if base in self.transitive else lemma
