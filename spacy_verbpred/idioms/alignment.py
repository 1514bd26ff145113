"""Lining a pattern up with the words of a text, and using the parse to tell a variant from chance neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

from ..language.inflection import spellings
from ..language.tree import each, ids
from ..language.words import ARTICLES, POSSESSIVES, PREPOSITIONS, is_content
from . import gaps
from .patterns import POSSESSIVE, Pattern, is_participle_or_past, orders
from .words import Words

MAX_GAP = 6
# The change that marks a match which the parse speaks against. Only a span that the user names can have it.
MISFIT = "misfit"
NOUN, VERB, VBD, PREP, ADVMOD, RELCL = each("NOUN VERB VBD prep advmod relcl")
_COMPLEMENTS, _MODIFIERS, _COMPARATIVES = ids("dobj ccomp xcomp intj"), ids("advmod amod"), ids("JJR RBR")
_SLIGHT = {"amod", "adverb", "other article", "possessive"}
_ALSO_PREPOSITIONS = {"on", "in", "over", "around", "about", "along"}
_OBJECTS, _ARGUMENTS = ids("pobj dobj"), ids("pobj dobj nsubj")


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

    def has_other_number(self, words: Words) -> bool:
        """Whether a word after the first has another ending than in the dictionary: "ring any bells"."""
        pairs = list(zip(self.pattern.words, self.positions, strict=True))[1:]
        # What is owned takes its owners' number: "behind their backs".
        free = [(word, at) for word, at in pairs if is_content(word.text) and word.slot != POSSESSIVE]
        return any(words.forms[at] not in spellings(word.text) for word, at in free)

    def goes_on_with_of(self, words: Words) -> bool:
        """Whether a prepositional phrase is made part of a longer one: "on the level of the street"."""
        fixed = self.pattern.words
        return fixed[0].text in PREPOSITIONS and fixed[-1].noun and words.forms[self.end : self.end + 1] == ["of"]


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


def _holds_together(words: Words, match: Match) -> bool:
    start, end = match.tokens(words)
    if any(token.is_sent_start for token in words.doc[start + 1 : end]):
        return False
    for word, position in zip(match.pattern.words, match.positions, strict=True):
        form = words.forms[position]
        if form != word.text and form.endswith("er") and words.tree.pos[words.indices[position]] == NOUN:
            return False  # "a cooler" is no comparative of "cool"
    if not match.pattern.may_be_verbal and len(match.positions) < 4 and _acts_as_verb(words, match):
        return False  # "doubled their standards" is no "double standard", nor "broke a leg" a wish
    if (match.changes or match.has_other_number(words)) and not _is_variant(words, match):
        return False
    if match.pattern.is_exclamation and len(match.pattern.content) < 2 and not _stands_apart(words, match):
        return False
    # The parser often misreads a long or hyphenated idiom, whose words seldom meet by chance.
    is_hyphenated = end - start > 1 and words.doc[start + 1].text == "-"
    return (len(match.positions) > 2 and not match.changes) or is_hyphenated or not _runs_on(words, match)


def _acts_as_verb(words: Words, match: Match) -> bool:
    first = match.positions[0]
    is_inflected = words.forms[first] != match.pattern.words[0].text and words.tree.pos[words.indices[first]] == VERB
    return is_inflected or "passive" in match.changes


def _stands_apart(words: Words, match: Match) -> bool:
    """Whether a remark is unchanged, and no part of a longer clause, as it is in "I can't even find it"."""
    tree, inside = words.tree, range(*match.tokens(words))
    last = inside[-1]
    goes_on = any(child > last and tree.dep[child] in _COMPLEMENTS for child in tree.children[last])
    is_part = tree.head[last] not in inside and tree.dep[last] in _ARGUMENTS | _MODIFIERS
    return not (match.changes or goes_on or is_part)


def _is_variant(words: Words, match: Match) -> bool:
    """Whether changed words still form one phrase, with enough of the idiom left to know it by."""
    fixed, tree = match.pattern.words, words.tree
    if fixed[0].text in PREPOSITIONS and len(fixed) == 2:
        # A preposition with one noun has little to know it by: "in a plastic bag", "on the edge" for "on edge".
        departures = len(match.changes) + match.goes_on_with_of(words)
        if departures > 1 or match.has_other_number(words) or not _SLIGHT.issuperset(match.changes):
            return False
    if "particle" in match.changes and fixed[-1].text in _ALSO_PREPOSITIONS and match.positions[-1] < match.end - 1:
        moved = words.indices[match.positions[-1]]
        if tree.dep[moved] == PREP:
            return False  # "wrap a scarf around her head" is no "wrap one's head around"
    inside = range(*match.tokens(words))
    tokens = [words.indices[position] for position in match.positions]
    first, last = tokens[0], tokens[-1]
    if is_participle_or_past(fixed[0].text) and tree.tag[first] == VBD and tree.dep[last] == gaps.DOBJ:
        return False  # "she closed her book" is no "closed book"
    if "no article" in match.changes and words.forms[match.start].endswith("ing") and tree.head[first] == last:
        return False  # "a playing field"
    roots = {token for token in tokens if tree.head[token] == token or tree.head[token] not in inside}
    return len(roots) < 2 or not match.changes or "nominal" in match.changes


def _runs_on(words: Words, match: Match) -> bool:
    """Whether the last word belongs with words outside the match, as it doesn't in the idiom."""
    tree, inside = words.tree, range(*match.tokens(words))
    first, last = inside[0], inside[-1]
    head, dep = tree.head[last], tree.dep[last]
    if dep in gaps.BEFORE_NOUN and head > last and tree.head[head] in inside:
        # "In the red car" is about a car, but "an over the counter drug" can't be read that way.
        before = words.forms[match.start - 1] if match.start else ""
        return not (match.pattern.words[0].text in PREPOSITIONS and (before in ARTICLES or before == "of"))
    if match.pattern.is_exclamation and dep in _ARGUMENTS:
        return head not in inside
    if dep == ADVMOD and head == last + 1 and tree.tag[head] in _COMPARATIVES:
        return True  # "get even worse"
    if match.pattern.words[0].text in PREPOSITIONS and words.forms[match.end : match.end + 1] != [","]:
        if any(tree.dep[child] == RELCL and child > last for child in tree.children[last]):
            return True  # "by the way you talk"
    takes_object = words.forms[match.end - 1] in ("of", "for", "with", "to")
    if len(match.positions) == 2 and tree.pos[first] != VERB and not takes_object:
        return any(tree.dep[child] in _OBJECTS and child > last for child in tree.children[last])  # "spot on the wall"
    return False
