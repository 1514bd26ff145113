"""A Doc as plain lower-case words, however it was tokenized, merged, hyphenated or wrapped."""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import chain

from spacy.attrs import ORTH
from spacy.tokens import Doc, Span, Token

from ..language.tree import Tree
from ..language.words import CONTRACTIONS

_WORD = re.compile(r"can(?=not\b)|\w{1,20}(?=n't\b)|n't\b|'(?:s|ll|ve|re|m|d)\b|\w+|--+|[^\w\s-]")
_ADDRESS = re.compile(r"@\w|://|^www\.")
_PLAIN = str.maketrans("‘’ʼ`“”‐‑", "''''\"\"--")
_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b\ufeff]")


@lru_cache(maxsize=1 << 16)
def split(text: str) -> tuple[str, ...]:
    """A text's words and marks, without case, accents, white space or hyphens. An address stays whole."""
    text = text.lower()
    if _ADDRESS.search(text) and " " not in text:
        return (text,)
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN)
    return tuple(CONTRACTIONS.get(word, word) for word in _WORD.findall(text))


class Words:
    """`forms[p]` is the word at position p, and `indices[p]` the number of its token in the Doc and in `tree`."""

    def __init__(self, doc: Doc) -> None:
        texts = map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist())
        self.doc = doc
        self._by_token = list(map(split, texts))
        self.forms = list(chain.from_iterable(self._by_token))

    @cached_property
    def indices(self) -> list[int]:
        """Most short texts have no idiom, and need neither this nor the tree."""
        return [index for index, forms in enumerate(self._by_token) for _ in forms]

    @cached_property
    def tree(self) -> Tree:
        return Tree.of(self.doc)

    def form(self, position: int) -> str:
        """Empty beyond the text's edges."""
        return self.forms[position] if 0 <= position < len(self.forms) else ""

    def pos(self, position: int) -> int:
        return self.tree.pos[self.indices[position]]

    def tag(self, position: int) -> int:
        return self.tree.tag[self.indices[position]]

    def token(self, position: int) -> Token:
        return self.doc[self.indices[position]]

    def positions(self, span: Span) -> tuple[int, int]:
        """The start and end of a span's words."""
        return bisect_left(self.indices, span.start), bisect_left(self.indices, span.end)

    def around(self, start: int, end: int, reach: int, context: str = "wide") -> tuple[int, int]:
        """Widen a range of positions by `reach`, but not past the edges of its "sentence" or "paragraph"."""
        first, last = max(0, start - reach), min(len(self.forms), end + reach)
        if context == "wide":
            return first, last
        opens = self._opens_sentence if context == "sentence" else self._opens_paragraph
        return next(filter(opens, range(start, first, -1)), first), next(filter(opens, range(end, last)), last)

    def _between(self, position: int) -> Span:
        """The tokens after the previous word's, up to and with this word's."""
        return self.doc[self.indices[position - 1] + 1 : self.indices[position] + 1]

    def _opens_sentence(self, position: int) -> bool:
        return any(token.is_sent_start for token in self._between(position))

    def _opens_paragraph(self, position: int) -> bool:
        """After a blank line, or a line break between sentences: other line breaks only wrap the text."""
        breaks = sum(token.text.count("\n") for token in self._between(position))
        return breaks > 1 or (breaks == 1 and self._opens_sentence(position))
