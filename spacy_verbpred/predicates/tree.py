"""A Doc's parse as plain lists, which are many times cheaper to walk than Tokens."""

import numpy as np
from spacy import attrs
from spacy.strings import get_string_id
from spacy.tokens import Doc

COLUMNS = [attrs.POS, attrs.TAG, attrs.DEP, attrs.LEMMA, attrs.NORM, attrs.ENT_TYPE, attrs.IDX, attrs.HEAD]
# By norm. The lemmatizer leaves clitics alone when they are typed with a curly apostrophe, or with none.
CLITICS = {
    get_string_id(norm): lemma
    for lemma, norms in {
        "be": "'s ’s s am 'm ’m m are 're ’re ai",
        "have": "have 've ’ve ve",
        "will": "will 'll ’ll wo",
        "would": "'d ’d",
        "can": "can ca",
    }.items()
    for norm in norms.split()
}


def each(names: str) -> list[int]:
    """The numbers by which spaCy's arrays stand for these labels or words."""
    return [get_string_id(name) for name in names.split()]


def ids(names: str) -> frozenset[int]:
    return frozenset(each(names))


class Tree:
    """Each list holds one value a token; labels and words are spaCy's numbers for them."""

    def __init__(self, doc: Doc) -> None:
        array = doc.to_array(COLUMNS)
        array[:, -1] += np.arange(len(doc), dtype=np.uint64)
        self.pos: list[int]
        self.pos, self.tag, self.dep, self.lemmas, self.norm, self.entity, self.offset, self.head = array.T.tolist()
        self.strings = doc.vocab.strings
        self.children: list[list[int]] = [[] for _ in self.head]
        for token, head in enumerate(self.head):
            if token != head:
                self.children[head].append(token)

    def word(self, token: int) -> str:
        return self.strings[self.norm[token]]

    def lemma(self, token: int) -> str:
        return self.strings[self.lemmas[token]].lower()

    def verb_lemma(self, token: int) -> str:
        return CLITICS.get(self.norm[token]) or self.lemma(token)

    def child(self, token: int, relations: frozenset[int]) -> int | None:
        """The token's first dependent in one of these relations."""
        dep = self.dep
        for child in self.children[token]:
            if dep[child] in relations:
                return child
        return None
