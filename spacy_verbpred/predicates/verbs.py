"""What the extractor knows of verbs."""

from ..language.inflection import ENDINGS, guess_lemma, verb_base
from ..language.tree import Tree
from ..storage.table import Table


class KnownVerbs:
    def __init__(self, table: Table) -> None:
        self.transitive: dict[str, bool] = table["transitive"]  # whether each seldom does without an object

    def lemma(self, tree: Tree, verb: int) -> str:
        """The lemmatizer would make "zorpe" of an unknown "zorped", so the spelling rules decide, as in the encoder."""
        lemma = tree.verb_lemma(verb)
        if lemma in self.transitive or (lemma := self.base(lemma)) in self.transitive:
            return lemma
        word, tag = tree.word(verb), tree.strings[tree.tag[verb]]
        if word == "its":  # for "it's"
            return "be"
        is_regular = tag.startswith("VB") and tag in ENDINGS and word.endswith(ENDINGS[tag])
        return guess_lemma(word, tag, self.transitive) if is_regular else lemma

    def base(self, lemma: str) -> str:
        """Undo an inflection that the lemmatizer left, as it does when the tag is wrong, or the "g" is dropped."""
        if lemma in self.transitive:
            return lemma
        base = verb_base(f"{lemma}g" if lemma.endswith("in") else lemma)
        return base if base in self.transitive else lemma
