"""From words to the network's input: word pieces, in windows that end where sentences do."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from tokenizers import BertWordPieceTokenizer

from .words import LINK

WINDOW = 128  # pieces, with the two that open and close it
WORD_PIECES = 6  # a longer word keeps its first pieces and its last
# The pieces have no case, so a word's first piece is told the word's shape. A mark is added to that.
INNER, LOWER, TITLE, UPPER = range(SHAPES := 4)
PARAGRAPH, IDIOM = SHAPES, 2 * SHAPES
MARKS = 3
IDIOM_CONTEXT, SHARE_BEFORE = 8, 0.65  # the fewest pieces that are kept around an idiom, and how they are divided
# How well a window ends after a word.
ANYWHERE, AFTER_COMMA, AFTER_CLAUSE, AFTER_SENTENCE = range(4)
_LINK = re.compile(LINK, re.IGNORECASE)
_SPELLINGS = {"''": '"', "``": '"', "–": "-", "—": "--", "…": "..."}


class Window(NamedTuple):
    pieces: np.ndarray
    shapes: np.ndarray
    firsts: np.ndarray  # where each word starts among the pieces


class Pieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        numbers = {piece: i for i, piece in enumerate(vocabulary)}
        self._tokenizer = BertWordPieceTokenizer(numbers, lowercase=True)
        self._open, self._close, self._unknown = numbers["[CLS]"], numbers["[SEP]"], numbers["[UNK]"]
        self._word = lru_cache(maxsize=50_000)(self._split)

    def windows(
        self, words: Sequence[str], paragraphs: Iterable[int] = (), idiom: Iterable[int] = ()
    ) -> Iterator[Window]:
        """`paragraphs` numbers the words that start one, and `idiom` those of an idiom to label."""
        if not words:
            return
        pieces, shapes, endings = map(list, zip(*map(self._word, words), strict=True))
        if UPPER in shapes:
            shapes = _without_shouting(shapes)
        for mark, marked in ((PARAGRAPH, paragraphs), (IDIOM, idiom)):
            for word in marked:
                shapes[word] = shapes[word] % SHAPES + mark
        before = [0, *accumulate(map(len, pieces))]
        start = 0
        while start < len(words):
            end = bisect_right(before, before[start] + WINDOW - 2) - 1
            if end < len(words):
                end = max(
                    range(end, start + (end - start) // 4, -1), key=lambda at: _ending(words, endings, shapes, at)
                )
            ids = np.array([self._open, *chain.from_iterable(pieces[start:end]), self._close])
            firsts = np.array(before[start:end]) - (before[start] - 1)
            shown = np.zeros(len(ids), dtype=ids.dtype)
            shown[firsts] = shapes[start:end]
            yield Window(ids, shown, firsts)
            start = end

    def _split(self, word: str) -> tuple[list[int], int, int]:
        plain = "@user" if len(word) > 1 and word[0] == "@" else "http" if _LINK.match(word) else word
        pieces = self._tokenizer.encode(_SPELLINGS.get(plain, plain), add_special_tokens=False).ids or [self._unknown]
        if len(pieces) > WORD_PIECES:
            pieces = pieces[: WORD_PIECES - 1] + pieces[-1:]
        shape = UPPER if plain.isupper() and len(plain) > 1 else TITLE if plain[0].isupper() else LOWER
        ending = AFTER_SENTENCE if not word.strip(".!?…") else AFTER_CLAUSE if word in ";:" else int(word == ",")
        return pieces, shape, ending


def around_idiom(window: Window, length: int) -> Window:
    """Cut to one length where it can be, so that windows share runs. Only the idiom's words get outputs."""
    own = np.flatnonzero(window.shapes >= IDIOM)
    last, width = len(window.pieces) - 1, own[-1] + 1 - own[0]
    kept = min(max(length - 2, width + IDIOM_CONTEXT), last - 1)
    wished_start = round(own[0] - (kept - width) * SHARE_BEFORE)
    start = min(max(wished_start, 1), last - kept)
    chosen = np.array([0, *range(start, start + kept), last])
    return Window(window.pieces[chosen], window.shapes[chosen], own + 1 - start)


def _without_shouting(shapes: list[int]) -> list[int]:
    """Capitals tell "US" from "us" only among words that have none."""
    loud = [shape == UPPER for shape in shapes]
    return [LOWER if loud[i] and sum(loud[max(i - 2, 0) : i + 3]) > 1 else shape for i, shape in enumerate(shapes)]


def _ending(words: Sequence[str], endings: list[int], shapes: list[int], at: int) -> int:
    """How well a window ends just before this word."""
    if shapes[at] // SHAPES * SHAPES == PARAGRAPH:
        return AFTER_SENTENCE
    return ANYWHERE if endings[at] or words[at] in ")]" else endings[at - 1]
