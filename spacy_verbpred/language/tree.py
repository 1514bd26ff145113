"""A parse as plain lists, which are many times cheaper to walk than Tokens."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from spacy.attrs import IDS
from spacy.strings import StringStore, get_string_id
from spacy.tokens import Doc

from .words import AUXILIARY_LEMMAS

COLUMNS = [IDS[name] for name in ("POS", "TAG", "DEP", "LEMMA", "NORM", "ORTH", "ENT_TYPE", "IDX", "LENGTH", "HEAD")]
# By norm. The lemmatizer leaves clitics alone when they are typed with a curly apostrophe, or with none.
AUXILIARIES = {
    get_string_id(form.replace("'", apostrophe)): lemma
    for form, lemma in AUXILIARY_LEMMAS.items()
    for apostrophe in "'’"
    if form != "re"  # as in "re-enter"
}


def each(names: str) -> list[int]:
    """The numbers by which spaCy's arrays stand for these labels or words."""
    return [get_string_id(name) for name in names.split()]


def ids(names: str | Iterable[str]) -> frozenset[int]:
    return frozenset(each(names) if isinstance(names, str) else map(get_string_id, names))


CLAUSAL, HELPERS = ids("VERB AUX"), ids("aux auxpass")


def where(values: list[int], wanted: frozenset[int]) -> list[int]:
    """The words that have one of these values. Most short texts have none, which is the quicker to find out."""
    return [] if wanted.isdisjoint(values) else [word for word, value in enumerate(values) if value in wanted]


@dataclass
class Tree:
    """Each list holds one value a word; labels and words are spaCy's numbers for them."""

    strings: StringStore
    pos: list[int]
    tag: list[int]
    dep: list[int]
    lemmas: list[int]
    norm: list[int]
    orth: list[int]
    entity: list[int]
    offset: list[int]  # of the word's first character in the Doc,
    end: list[int]  # and after its last
    head: list[int]  # a root is its own head

    def __post_init__(self) -> None:
        children: list[list[int]] = [[] for _ in self.head]
        for token, head in enumerate(self.head):
            if token != head:
                children[head].append(token)
        self.children = children

    @classmethod
    def of(cls, doc: Doc) -> "Tree":
        """The pipeline's own parse, with a word for each token."""
        *labels, offsets, lengths, distances = doc.to_array(COLUMNS).T
        heads = distances + np.arange(len(doc), dtype=np.uint64)
        return cls(doc.vocab.strings, *map(np.ndarray.tolist, (*labels, offsets, offsets + lengths, heads)))

    def text(self, token: int) -> str:
        """The word as it was written."""
        return self.strings[self.orth[token]]

    def word(self, token: int) -> str:
        return self.strings[self.norm[token]]

    def lemma(self, token: int) -> str:
        return self.strings[self.lemmas[token]].lower()

    def verb_lemma(self, token: int) -> str:
        return AUXILIARIES.get(self.norm[token]) or self.lemma(token)

    def child(self, token: int, relations: frozenset[int]) -> int | None:
        """The token's first dependent in one of these relations."""
        dep = self.dep
        for child in self.children[token]:
            if dep[child] in relations:
                return child
        return None
