"""Lining a pattern up with the words of a text, and using the parse to tell a variant from chance neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Token

from . import gaps
from .english import ARTICLES, POSSESSIVES, PREPOSITIONS, is_participle_or_past
from .patterns import POSSESSIVE, Pattern, orders
from .words import Words, rights

MAX_GAP = 6
# For a preposition with one noun, which has little to know it by.
MAX_CHANGES = 2
# The change that marks a match which the parse speaks against. Only a span that the user names can have it.
MISFIT = "misfit"


class Match(NamedTuple):
    """`positions` of the fixed words in dictionary order, from `start` to `end`, and how they depart from it."""

    pattern: Pattern
    positions: tuple[int, ...]
    start: int
    end: int
    changes: tuple[str, ...]

    def tokens(self, words: Words) -> tuple[int, int]:
        """The start and end of the match in the Doc."""
        return words.indices[self.start], words.indices[self.end - 1] + 1


def align(words: Words, pattern: Pattern, anchor: int, position: int) -> Match | None:
    """Match a pattern outwards from its word `anchor` at `position`, in the first order that fits, else as a misfit."""
    misfit = None
    for name, order in orders(pattern):
        positions = _place(words.forms, pattern, order, anchor, position)
        if positions is None:
            continue
        start, end = positions[order[0]], positions[order[-1]] + 1
        first, before = pattern.words[order[0]], words.forms[start - 1] if start else ""
        if (first.article and before in ARTICLES) or (first.slot == POSSESSIVE and before in POSSESSIVES):
            start -= not words.token(start).is_sent_start
        changes = _changes(words, pattern, order, positions)
        match = Match(pattern, positions, start, end, (*name.split(), *(changes or ())))
        if changes is not None and _holds_together(words, match):
            return match
        misfit = misfit or match._replace(changes=(*match.changes, MISFIT))
    return misfit


def _place(forms: list[str], pattern: Pattern, order: Sequence[int], anchor: int, at: int) -> tuple[int, ...] | None:
    """Give each word the nearest position beside its neighbour's."""
    middle = order.index(anchor)
    placed = [at] * len(order)
    for step, indices in ((1, order[middle + 1 :]), (-1, order[:middle][::-1])):
        position = at
        for index in indices:
            wanted = pattern.words[index].forms
            for near in range(position + step, max(-1, min(len(forms), position + step * (MAX_GAP + 2))), step):
                if forms[near] in wanted:
                    placed[index] = position = near
                    break
            else:
                return None
    return tuple(placed)


def _changes(words: Words, pattern: Pattern, order: Sequence[int], positions: Sequence[int]) -> list[str] | None:
    changes = []
    for before, index in zip(order, order[1:], strict=False):
        left, right = positions[before], positions[index]
        if index == 0:
            found = gaps.fronted(words.token(left), words.token(right))
        else:
            found = gaps.between(words, pattern.words[index], left, right, after_first=before == 0)
        if found is None:
            return None
        changes += found
    start = positions[order[0]]
    if pattern.words[order[0]].slot == POSSESSIVE and POSSESSIVES.isdisjoint(words.forms[max(0, start - 3) : start]):
        return None
    return changes


def _holds_together(words: Words, match: Match) -> bool:
    tokens = [words.doc[index] for index in range(*match.tokens(words))]
    if any(token.is_sent_start for token in tokens[1:]):
        return False
    for word, position in zip(match.pattern.words, match.positions, strict=True):
        form = words.forms[position]
        if form != word.text and form.endswith("er") and words.token(position).pos_ == "NOUN":
            return False  # "player" is no comparative of "play"
    if match.changes and not _is_variant(words, match):
        return False
    # The parser often misreads a long or hyphenated idiom, whose words seldom meet by chance.
    is_distinctive = (len(match.positions) > 2 and not match.changes) or (len(tokens) > 1 and tokens[1].text == "-")
    return is_distinctive or not _runs_on(words, match, tokens[0], tokens[-1])


def _is_variant(words: Words, match: Match) -> bool:
    """Whether changed words still form one phrase, with enough of the idiom left to know it by."""
    fixed = match.pattern.words
    if fixed[0].text in PREPOSITIONS and len(fixed) == 2:
        other_number = words.forms[match.positions[1]] != fixed[1].text
        if len(match.changes) + other_number > MAX_CHANGES:
            return False  # "in these plastic bags"
    inside = range(*match.tokens(words))
    tokens = [words.token(position) for position in match.positions]
    if is_participle_or_past(fixed[0].text) and tokens[0].tag_ == "VBD" and tokens[-1].dep_ == "dobj":
        return False  # "she closed her book" is no "closed book"
    if "no article" in match.changes and words.forms[match.start].endswith("ing") and tokens[0].head == tokens[-1]:
        return False  # "a playing field"
    roots = {token.i for token in tokens if token.head == token or token.head.i not in inside}
    return len(roots) < 2 or "nominal" in match.changes


def _runs_on(words: Words, match: Match, first: Token, last: Token) -> bool:
    """Whether the last word belongs with words outside the match, as it doesn't in the idiom."""
    if last.dep_ in gaps.BEFORE_NOUN and last.head.i > last.i and first.i <= last.head.head.i <= last.i:
        # "In the red car" is about a car, but "an over the counter drug" can't be read that way.
        before = words.forms[match.start - 1] if match.start else ""
        return not (match.pattern.words[0].text in PREPOSITIONS and (before in ARTICLES or before == "of"))
    if match.pattern.idiom.endswith("!") and last.dep_ in ("pobj", "dobj", "nsubj"):
        return not first.i <= last.head.i <= last.i
    if len(match.positions) == 2 and first.pos_ != "VERB" and last.lower_ not in ("of", "for", "with", "to"):
        return any(child.dep_ in ("pobj", "dobj") for child in rights(last))  # "a spot on the wall"
    return False
