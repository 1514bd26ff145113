"""A candidate use of an idiom, and the text around it as each method reads it."""

from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Span

from ..language.words import MODALS, NEGATIONS, PERSONS
from ..storage import records
from .match import Match
from .transformer import WORDS, Snippet, snippet
from .words import Words

# The words and marks on each side that the encoder is given. Its table may say to read fewer.
MARGIN = 12
_BEFORE_VERB = MODALS | NEGATIONS | PERSONS


class Use(NamedTuple):
    words: Words
    match: Match

    @property
    def span(self) -> Span:
        return self.match.span(self.words)

    @property
    def tokens(self) -> list[int]:
        """The numbers of the tokens that hold the idiom's own words."""
        return sorted({self.words.indices[position] for position in self.match.positions})

    @property
    def verb(self) -> int:
        """The token of a verbal idiom's verb: "give" in "not give a fig" and in "don't give up the day job"."""
        texts = [word.text for word in self.match.pattern.words]
        leading = _BEFORE_VERB | {"do"} if texts[:2] == ["do", "not"] else _BEFORE_VERB
        index = next((index for index, text in enumerate(texts) if text not in leading), 0)
        return self.words.indices[self.match.positions[index]]

    def marked_words(self) -> tuple[list[str], list[int]]:
        """For the encoder: the idiom with the words beside it, and the numbers of the idiom's own."""
        own = self.tokens
        around = self.words.doc[max(0, own[0] - 2 * MARGIN) : own[-1] + 1 + 2 * MARGIN]
        standard = dict(records.read(around, records.STANDARD_WORD))
        words = [(text, token.i in own) for token in around for text in _tidy(standard.get(token.idx, token.text))]
        marked = [number for number, (_, is_own) in enumerate(words) if is_own] or [0]
        start = max(0, marked[0] - MARGIN)
        return [text for text, _ in words[start : marked[-1] + 1 + MARGIN]], [number - start for number in marked]

    def snippet(self) -> Snippet:
        """What the transformer reads."""
        doc, own = self.words.doc, self.tokens
        around = doc[max(0, own[0] - 4 * WORDS) : own[-1] + 4 * WORDS]
        starts = [doc[token].idx - around.start_char for token in own]
        return snippet(around.text, [(at, at + len(doc[token])) for at, token in zip(starts, own, strict=True)])

    def stands_alone(self) -> bool:
        """Whether the idiom is unchanged, and has no word near it."""
        forms, match = self.words.forms, self.match
        near = forms[max(0, match.start - WORDS) : match.start] + forms[match.end : match.end + WORDS]
        return not match.changes and not any(map(str.isalnum, near))


@lru_cache(maxsize=1 << 14)
def _tidy(token: str) -> list[str]:
    from ..encoder.words import split

    return split(token).texts
