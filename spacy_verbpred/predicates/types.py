"""Argument types, from pronouns, entity labels, names and nouns."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING

from spacy.strings import get_string_id

from ..errors import InputError
from ..language.tree import CLAUSAL, Tree, each, ids
from ..storage.table import Table
from .phrases import CLAUSES, whole
from .signatures import lineage

if TYPE_CHECKING:
    from ..encoder.reading import Reading


def _by_id(members: Mapping[str, str]) -> dict[int, str]:
    return {get_string_id(member): name for name, listed in members.items() for member in listed.split()}


PRONOUNS = _by_id({
    "self": "i me myself we us ourselves 's ’s",
    "person": "you u ya yourself yourselves he him himself she her herself they them themselves "
    "'em ’em em who whom whoever each y'all thou thee ye "
    "someone somebody anyone anybody everyone everybody nobody noone oneself",
    "thing": "it itself mine yours his hers ours theirs",
    "demonstrative": "this that these those such there here",
    "question": "what which whatever whichever",
    "indefinite": "something anything everything nothing one another other others",
    "quantity": "all some any both either neither none much many more most few several half enough less",
})  # fmt: skip
ENTITIES = _by_id({
    "person": "PERSON", "ethnicgroup": "NORP", "organization": "ORG", "geopoliticallocation": "GPE", "location": "LOC",
    "building": "FAC", "artifact": "PRODUCT", "event": "EVENT", "creativework": "WORK_OF_ART", "document": "LAW",
    "language": "LANGUAGE", "date": "DATE", "time": "TIME", "currency": "MONEY", "quantity": "PERCENT QUANTITY",
})  # fmt: skip
PARTS_OF_SPEECH = _by_id({"quality": "ADJ ADV", "quantity": "NUM SYM", "clause": "VERB AUX"})
SUFFIXES = {
    "ness": "attribute",
    "ity": "attribute",
    "ism": "idea",
    "tion": "activity",
    "ing": "activity",
    "ist": "person",
}
MODIFIERS = ids("compound amod")
ACOMP, DOBJ, NOUN, PROPN, NO, ONE = each("acomp dobj NOUN PROPN no one")
MAX_NAME_WORDS = 4


class ArgumentTypes:
    """Types the head of a phrase. `extra` maps the user's own nouns and names to types, and outranks the rest."""

    def __init__(self, table: Table, extra: Mapping[str, str] | None = None) -> None:
        self.parents: dict[str, str | None] = table["types"]
        self._table = table
        self.extra: dict[str, str] = {}
        self.ancestors = {name: lineage(name, self.parents) for name in self.parents}
        self.add(extra or {})

    @cached_property
    def nouns(self) -> dict[str, str]:
        """The encoder seldom needs these lists."""
        return _by_word(self._table["nouns"])

    @cached_property
    def names(self) -> dict[str, str]:
        return _by_word(self._table["names"])

    def add(self, entries: Mapping[str, str]) -> None:
        for word, name in entries.items():
            if str(name).lower() not in self.parents:
                nearest = get_close_matches(str(name).lower(), self.parents, cutoff=0)
                raise InputError(f"{name!r}, given for {word!r}, is not an argument type. The nearest: {nearest}.")
        self.extra |= {" ".join(word.lower().split()): name.lower() for word, name in entries.items()}

    def of(self, tree: Tree, token: int, reading: "Reading | None" = None) -> str | None:
        if tree.dep[token] in CLAUSES and (reading is None or tree.pos[token] in CLAUSAL):
            return "clause"
        if tree.dep[token] == ACOMP:
            return "quality"
        if tree.children[token]:
            token = whole(tree, token)
        word, pos = tree.norm[token], tree.pos[token]
        if self.extra and (found := self._phrase(tree, token, self.extra) or self.extra.get(tree.word(token))):
            return found
        if word == ONE and token > 0 and tree.norm[token - 1] == NO:
            return "person"
        if pos != NOUN and word in PRONOUNS and (pos != PROPN or not (reading or tree.entity[token])):
            return PRONOUNS[word]
        if reading:
            return self._in_context(tree, token, reading)
        labelled = ENTITIES.get(tree.entity[token])
        if pos == PROPN:
            return self._name(tree, token, labelled)
        return labelled or (pos != NOUN and PARTS_OF_SPEECH.get(pos)) or self._noun(tree, token)

    def is_a(self, name: str | None, ancestor: str) -> bool:
        return name is not None and ancestor in self.ancestors[name]

    def _in_context(self, tree: Tree, token: int, reading: "Reading") -> str | None:
        pos = tree.pos[token]
        is_gerund = pos in CLAUSAL and tree.dep[token] == DOBJ  # "took a beating"
        found = _by_form(tree.text(token)) or (None if is_gerund else PARTS_OF_SPEECH.get(pos))
        found = found or reading.type_of(token)
        return found if found in self.parents else self._noun(tree, token)  # a table may have types of its own

    def _name(self, tree: Tree, token: int, labelled: str | None) -> str | None:
        """Lists of names are noisy, so they may narrow an entity label but not contradict it."""
        listed = self._phrase(tree, token, self.names)
        if labelled is None:
            return listed or self._noun(tree, token)
        if labelled == "person":
            return labelled
        narrower = listed or self.nouns.get(tree.lemma(token))
        return narrower if narrower and labelled in self.ancestors[narrower] else labelled

    def _noun(self, tree: Tree, token: int) -> str | None:
        if found := self._phrase(tree, token, self.nouns):
            return found
        # What is left is rare: a merged phrase, a missed plural, a name in lower case or a new coinage.
        word = tree.word(token).replace("-", " ").rpartition(" ")[2]
        found = self.nouns.get(word) or self.nouns.get(word.removesuffix("s")) or self.names.get(word)
        by_suffix = (name for suffix, name in SUFFIXES.items() if word.endswith(suffix))
        return found or PRONOUNS.get(tree.norm[token]) or next(by_suffix, None)

    @staticmethod
    def _phrase(tree: Tree, token: int, entries: dict[str, str]) -> str | None:
        """The entry for the longest phrase that ends in the token, such as "ice cream"."""
        phrase = tree.lemma(token)
        found = entries.get(phrase)
        start = token - 1
        while start >= 0 and tree.dep[start] in MODIFIERS and token - start < MAX_NAME_WORDS:
            phrase = f"{tree.word(start)} {phrase}"
            found = entries.get(phrase, found)
            start -= 1
        return found


def _by_form(text: str) -> str | None:
    """The encoder has seen few handles and links."""
    if text.startswith(("http://", "https://", "www.")):
        return "software"
    return "person" if text.startswith("@") else None


def _by_word(members: Mapping[str, list[str]]) -> dict[str, str]:
    return {word: name for name, words in members.items() for word in words}
