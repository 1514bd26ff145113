"""What each argument stands for, as one string throughout a text."""

from typing import TYPE_CHECKING

from spacy.strings import get_string_id

from ..language import words
from ..language.tree import Tree, each, ids
from .names import Names, spelled
from .phrases import CLAUSES, PROPER, arguments, whole
from .types import ArgumentTypes

if TYPE_CHECKING:
    from ..encoder.reading import Reading

_SPEAKERS = {"I": words.FIRST_SINGULAR, "we": words.FIRST_PLURAL | {"'s", "’s"}, "you": words.SECOND_PERSON}
PRONOUNS = {
    number: entity
    for entity, members in (_SPEAKERS | {word: {word} for word in words.INDEFINITE_PERSONS}).items()
    for number in ids(members - words.INDEPENDENT_POSSESSIVES)
}
NO_THINGS, APPOSITIONS = CLAUSES | ids("acomp"), ids("appos")
AMOUNTS, NUMBERS = ids("NUM SYM"), ids("nummod")
PLURAL_ONLY = {get_string_id(noun): noun for noun in words.word_set("people police media data troops news goods")}
PEOPLES = ("person", "ethnicgroup", "language")
NATIONAL_ENDINGS = ("an", "ese", "ish", "ch", "i", "ek", "ss")
COMPOUND, AMOD, NOUN, JJ, HYPH, NO, ONE = each("compound amod NOUN JJ HYPH no one")
MOST_COMPOUNDS = 4


class Kinds:
    """The types of a tree's words, each found once."""

    def __init__(self, tree: Tree, types: ArgumentTypes, reading: "Reading | None") -> None:
        self.tree, self.types, self.reading = tree, types, reading
        self._found: dict[int, str | None] = {}

    def is_a(self, word: int, ancestor: str) -> bool:
        if word not in self._found:
            self._found[word] = self.types.of(self.tree, word, self.reading)
        return self.types.is_a(self._found[word], ancestor)


class Entities:
    def __init__(self, tree: Tree, types: ArgumentTypes, reading: "Reading | None" = None) -> None:
        self.tree, self.types = tree, types
        self.is_a = Kinds(tree, types, reading).is_a
        self.names = Names(tree, self.is_a)
        self.resolved: dict[int, str] = {}  # third-person pronouns

    def of(self, word: int) -> str | None:
        """None for what stands for no one thing: an adjective, a clause, "this", or a "he" that isn't resolved."""
        tree = self.tree
        if tree.dep[word] in NO_THINGS:
            return None
        if tree.children[word]:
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
        word = whole(tree, word)
        name = tree.child(word, APPOSITIONS) if tree.pos[word] == NOUN else None
        return name if name is not None and tree.tag[name] in PROPER and self._are_alike(word, name) else word

    def _are_alike(self, noun: int, name: int) -> bool:
        """Not "a farmer, Ohio", nor one name of several."""
        return self.is_a(noun, "agent") == self.is_a(name, "agent") and len(arguments(self.tree, name)) == 1

    def _noun(self, word: int) -> str | None:
        """Its lemma, after the words that say what kind it is: "police officer", "Russian soldier"."""
        tree, first = self.tree, word
        while word - first < MOST_COMPOUNDS and first and self._classifies(first - 1, word):
            first -= 1
        first += first < word and tree.tag[first] == HYPH
        noun = PLURAL_ONLY.get(tree.norm[word]) or tree.lemma(word)
        if tree.orth[word] != tree.norm[word] and self._is_abbreviation(word):
            noun = tree.text(word).removesuffix("s")
        if first == word:
            return noun if noun[:1].isalnum() else None
        kind = spelled(tree, first, word - 1, self._in_its_case)
        return f"{kind} {noun}" if tree.offset[word] > tree.end[word - 1] else kind + noun

    def _in_its_case(self, word: int) -> str:
        text, tag = self.tree.text(word), self.tree.tag[word]
        is_name = tag in PROPER or (tag == JJ and self._is_a_people(text))
        return text if is_name or self._is_abbreviation(word) else text.lower()

    def _classifies(self, word: int, noun: int) -> bool:
        tree = self.tree
        relation = tree.dep[word]
        if tree.tag[word] == HYPH:
            return word > 0 and tree.end[word - 1] + 1 == tree.end[word] == tree.offset[word + 1]
        if not word < tree.head[word] <= noun:
            return False
        if relation == AMOD:
            return tree.tag[word] in PROPER or tree.tag[word + 1] == HYPH or self._is_a_people(tree.text(word))
        return relation == COMPOUND and tree.pos[word] not in AMOUNTS and tree.child(word, NUMBERS) is None

    def _is_a_people(self, word: str) -> bool:
        if not (word.istitle() and word.endswith(NATIONAL_ENDINGS)):
            return False
        return (self.types.nouns.get(word.lower()) or self.types.names.get(word.lower())) in PEOPLES

    def _is_abbreviation(self, word: int) -> bool:
        """Such as "DVD", and not a word of a sentence in capitals."""
        tree = self.tree
        return tree.text(word).removesuffix("s").isupper() and not tree.text(tree.head[word]).isupper()
