"""Matching a range of words that the user says is an idiom, however badly it fits."""

from collections.abc import Iterable

from ..language.words import ARTICLES, is_content
from .alignment import align
from .match import MISFIT, Match
from .matcher import Matcher
from .patterns import Pattern, Word
from .words import Words, split


def resolve(matcher: Matcher, words: Words, start: int, end: int, idiom: str | None = None) -> Match:
    """Read a range of words as the given idiom, as the lexicon's that accounts for it, or as its own."""
    if idiom is not None:
        return locate(matcher, words, start, end, idiom) or _as_misfit(words, start, end, matcher.patterns(idiom)[0])
    content = [position for position in range(start, end) if is_content(words.forms[position])]
    covering = (
        match
        for match in matcher.candidates(words, start, end)
        if all(match.start <= position < match.end for position in content)
    )
    return _best(words, covering, start, end) or _as_new_idiom(words, start, end)


def locate(matcher: Matcher, words: Words, start: int, end: int, idiom: str) -> Match | None:
    """The best match of one idiom in a range, even a misfit. None if its words aren't there."""
    matches = (
        align(words, pattern, 0, position)
        for pattern in matcher.patterns(idiom)
        for position in range(start, end)
        if words.forms[position] in pattern.words[0].forms
    )
    return _best(words, filter(None, matches), start, end)


def _best(words: Words, matches: Iterable[Match], start: int, end: int) -> Match | None:
    within = (match for match in matches if start <= min(match.positions) and max(match.positions) < end)
    return min(within, key=lambda match: (MISFIT in match.changes, match.rank(words)), default=None)


def _as_misfit(words: Words, start: int, end: int, pattern: Pattern) -> Match:
    """For a range that is said to be this idiom, and lacks some of its words."""
    positions = _plain_words(words, start, end)
    own = [position for position in positions if any(words.forms[position] in word.forms for word in pattern.words)]
    return _as_it_stands(words, own or positions, pattern, (MISFIT,))


def _as_new_idiom(words: Words, start: int, end: int) -> Match:
    positions = _plain_words(words, start, end)
    first, *others = words.doc[words.indices[positions[0]] : words.indices[positions[-1]] + 1]
    idiom = " ".join([first.lemma_, *(token.text for token in others if split(token.text))])
    return _as_it_stands(words, positions, Pattern(idiom.lower(), ()), ())


def _plain_words(words: Words, start: int, end: int) -> list[int]:
    """Articles are left out, so that a span reads the same with or without them."""
    everything = list(range(start, end))
    return [p for p in everything if words.forms[p].isalnum() and words.forms[p] not in ARTICLES] or everything


def _as_it_stands(words: Words, positions: list[int], pattern: Pattern, changes: tuple[str, ...]) -> Match:
    fixed = tuple(Word(words.forms[position], frozenset()) for position in positions)
    return Match(pattern._replace(words=fixed), tuple(positions), positions[0], positions[-1] + 1, changes)
