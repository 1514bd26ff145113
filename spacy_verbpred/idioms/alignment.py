"""Lining a pattern up with the words of a text."""

from collections.abc import Sequence
from itertools import pairwise

from ..language.words import ARTICLES, POSSESSIVES
from . import gaps
from .match import MISFIT, Match
from .patterns import POSSESSIVE, Pattern, orders
from .syntax import holds_together
from .words import Words

MAX_GAP = 6


def align(words: Words, pattern: Pattern, anchor: int, position: int) -> Match | None:
    """Match a pattern outwards from its word `anchor` at `position`, in the first order that fits, else as a misfit."""
    misfit = None
    for name, order in orders(pattern):
        positions = _place(words.forms, pattern, order, anchor, position)
        if positions is None:
            continue
        start, end = positions[order[0]], positions[order[-1]] + 1
        first, before = pattern.words[order[0]], words.form(start - 1)
        has_determiner = (first.article and before in ARTICLES) or (first.slot == POSSESSIVE and before in POSSESSIVES)
        if has_determiner and not words.token(start).is_sent_start:
            start -= 1
        changes = _changes(words, pattern, order, positions)
        match = Match(pattern, positions, start, end, (*name.split(), *(changes or ())))
        if changes is not None and holds_together(words, match):
            return match
        misfit = misfit or match._replace(changes=(*match.changes, MISFIT))
    return misfit


def can_place(forms: list[str], pattern: Pattern, anchor: int, position: int) -> bool:
    return any(_place(forms, pattern, order, anchor, position) for _, order in orders(pattern))


def _place(forms: list[str], pattern: Pattern, order: Sequence[int], anchor: int, at: int) -> tuple[int, ...] | None:
    """Give each word the nearest position beside its neighbour's."""
    middle = order.index(anchor)
    placed = [at] * len(order)
    for step, indices in ((1, order[middle + 1 :]), (-1, order[:middle][::-1])):
        position = at
        for index in indices:
            wanted = pattern.words[index].forms
            too_far = max(-1, min(len(forms), position + step * (MAX_GAP + 2)))
            for near in range(position + step, too_far, step):
                if forms[near] in wanted:
                    placed[index] = position = near
                    break
            else:
                return None
    return tuple(placed)


def _changes(words: Words, pattern: Pattern, order: Sequence[int], positions: Sequence[int]) -> list[str] | None:
    changes = []
    for before, index in pairwise(order):
        left, right = positions[before], positions[index]
        if index == 0:
            found = gaps.fronted(words.tree, words.indices[left], words.indices[right])
        else:
            found = gaps.between(words, pattern.words[index], left, right, after_first=before == 0)
        if found is None:
            return None
        changes += found
    start = positions[order[0]]
    if pattern.words[order[0]].slot == POSSESSIVE and POSSESSIVES.isdisjoint(words.forms[max(0, start - 3) : start]):
        return None
    return changes
