"""What the extractor knows of verbs."""

from ..storage.table import Table

ENDINGS = [("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
           ("in", "e"), ("in", "")]  # fmt: skip


class KnownVerbs:
    def __init__(self, table: Table) -> None:
        self.transitive: dict[str, bool] = table["transitive"]  # whether each seldom does without an object
        self.irregular: dict[str, str] = table["irregular"]

    def base(self, lemma: str) -> str:
        """Undo an inflection that the lemmatizer left, as it does when the tag is wrong."""
        if lemma in self.transitive:
            return lemma
        stems = (lemma.removesuffix(ending) + rest for ending, rest in ENDINGS if lemma.endswith(ending))
        return self.irregular.get(lemma) or next((stem for stem in stems if stem in self.transitive), lemma)
