"""What each argument stands for, as one string throughout a text."""

from typing import TYPE_CHECKING

from ..language import words
from ..language.tree import Tree, each, ids
from .names import PROPER, Names, spelled
from .phrases import CLAUSES, arguments, whole
from .types import ArgumentTypes

if TYPE_CHECKING:
    from ..encoder.reading import Reading

_SPEAKERS = {"I": words.FIRST_SINGULAR, "we": words.FIRST_PLURAL | {"'s", "’s"}, "you": words.SECOND_PERSON}
PRONOUNS = {
    number: entity
    for entity, members in (_SPEAKERS | {word: {word} for word in words.INDEFINITE_PERSONS}).items()
    for number in ids(" ".join(members - words.INDEPENDENT_POSSESSIVES))
}
NO_THINGS, APPOSITIONS = CLAUSES | ids("acomp"), ids("appos")
NATIONAL_ENDINGS = ("an", "ese", "ish", "ch", "i", "ek", "ss")
COMPOUND, AMOD, NOUN, JJ, HYPH, NO, ONE = each("compound amod NOUN JJ HYPH no one")
MOST_COMPOUNDS = 4


class Entities:
    def __init__(self, tree: Tree, types: ArgumentTypes, reading: "Reading | None" = None) -> None:
        self.tree, self.types, self.reading = tree, types, reading
        self.names = Names(tree, self.is_a)
        self.resolved: dict[int, str] = {}  # third-person pronouns
        self._kinds: dict[int, str | None] = {}

    def of(self, word: int) -> str | None:
        """None for what stands for no one thing: an adjective, a clause, "this", or a "he" that isn't resolved."""
        tree = self.tree
        if tree.dep[word] in NO_THINGS:
            return None
        word = self.core(word)
        if tree.tag[word] in PROPER:
            return self.names.full(word)
        if tree.norm[word] == ONE:
            return "nobody" if word and tree.norm[word - 1] == NO else None
        if tree.pos[word] == NOUN:
            return self._noun(word)
        return PRONOUNS.get(tree.norm[word]) or self.resolved.get(word)

    def of_group(self, first: int) -> str | None:
        """What "they" stands for after "Ann and Bob"."""
        members = [self.of(word) for word in arguments(self.tree, first)]
        return " and ".join(dict.fromkeys(filter(None, members))) or None

    def core(self, word: int) -> int:
        """The farmers of "thousands of farmers", and the Ann of "my sister, Ann"."""
        tree = self.tree
        if not tree.children[word]:
            return word
        word = whole(tree, word)
        name = tree.child(word, APPOSITIONS) if tree.pos[word] == NOUN else None
        return name if name is not None and tree.tag[name] in PROPER and self._are_alike(word, name) else word

    def is_a(self, word: int, ancestor: str) -> bool:
        if word not in self._kinds:
            self._kinds[word] = self.types.of(self.tree, word, self.reading)
        return self.types.is_a(self._kinds[word], ancestor)

    def _are_alike(self, noun: int, name: int) -> bool:
        """Not "a farmer, Ohio", nor one name of several."""
        return self.is_a(noun, "agent") == self.is_a(name, "agent") and len(arguments(self.tree, name)) == 1

    def _noun(self, word: int) -> str:
        """Its lemma, after the words that say what kind it is: "police officer", "Russian soldier"."""
        tree, first = self.tree, word
        while (
            first
            and word - first < MOST_COMPOUNDS
            and first <= tree.head[first - 1] <= word
            and self._classifies(first - 1)
        ):
            first -= 1
        while first < word and tree.tag[first] == HYPH:
            first += 1
        if first == word:
            text = tree.text(word)
            return text if text.isupper() and len(text) < 5 and not self._is_shouted(word) else tree.lemma(word)
        kind = spelled(tree, first, word - 1)
        keeps_case = tree.tag[first] in PROPER or tree.tag[first] == JJ or kind.isupper() and not self._is_shouted(word)
        space = " " * (tree.offset[word] > tree.end[word - 1])
        return f"{kind if keeps_case else kind.lower()}{space}{tree.lemma(word)}"

    def _classifies(self, word: int) -> bool:
        tree = self.tree
        if tree.dep[word] == AMOD:
            text = tree.text(word)
            is_national = text.istitle() and text.endswith(NATIONAL_ENDINGS) and self._is_a_people(text.lower())
            return is_national or tree.tag[word] in PROPER or tree.tag[word + 1] == HYPH
        return tree.dep[word] == COMPOUND or tree.tag[word] == HYPH

    def _is_a_people(self, word: str) -> bool:
        listed = self.types.nouns.get(word) or self.types.names.get(word)
        return listed in ("person", "ethnicgroup", "language")

    def _is_shouted(self, word: int) -> bool:
        """As against an abbreviation, such as "DVD"."""
        return self.tree.text(self.tree.head[word]).isupper()
