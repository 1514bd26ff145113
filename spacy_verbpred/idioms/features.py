"""What the trained methods see of a match. Nothing here depends on where a span was cut, only on its fixed words.

A table's weights fit these features, so changing one changes the table's format.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..language.tree import Tree, each, ids
from ..language.words import FUNCTION_WORDS
from .match import Match
from .relatedness import Compact, Quantized
from .words import Words

# The content words that are looked at on each side, and how far away they may be.
NEAR, REACH = 6, 15
# Where the words of each role stand among a match's `neighbours`. The context's come last.
IDIOM, INSERTED, GOVERNOR, SUBJECT, COMPLEMENT = slice(0, 3), slice(3, 5), 5, 6, 7
CONTEXT = slice(8, 8 + 2 * NEAR)
# Marks the cues that say which idiom it is.
IDENTITY = "="
# Looking at every dependent of a word would take quadratic time in an endless sentence.
MOST_CHILDREN = 50
PREP, VERB = each("prep VERB")
SUBJECTS = ids("nsubj nsubjpass")


class Syntax(NamedTuple):
    """Tokens, by their numbers."""

    root: int
    last: int
    governor: int | None
    subject: int | None
    attached: int | None


class Description(NamedTuple):
    cues: list[str]
    neighbours: list[int]  # the vocabulary row of the words in each role, or 0


def describe(words: Words, match: Match, rows: Mapping[str, int]) -> Description:
    forms, positions, tree = words.forms, match.positions, words.tree
    first, last = min(positions), max(positions)
    inserted = [forms[position] for position in range(first, last) if position not in positions]
    before, after = forms[max(0, first - REACH) : first][::-1], forms[last + 1 : last + 1 + REACH]
    syntax = _syntax(tree, [words.indices[position] for position in positions])
    complement = syntax.attached
    if complement is not None and tree.dep[complement] == PREP:
        complement = _first_after(tree.children[complement], complement) or complement
    in_syntax = (syntax.governor, syntax.subject, complement)
    neighbours = [
        *_known([forms[position] for position in reversed(positions)], rows, IDIOM.stop - IDIOM.start),
        *_known(inserted, rows, INSERTED.stop - INSERTED.start),
        *(0 if token is None else rows.get(words.doc[token].lower_, 0) for token in in_syntax),
        *_known(before, rows, NEAR),
        *_known(after, rows, NEAR),
    ]
    return Description(_cues(words, match, syntax, inserted), neighbours)


def _known(forms: list[str], rows: Mapping[str, int], count: int) -> list[int]:
    """The rows of the first so many words that have one, filled up with zeros."""
    return [*filter(None, map(rows.get, forms)), *[0] * count][:count]


def _syntax(tree: Tree, tokens: list[int]) -> Syntax:
    first, last = min(tokens), max(tokens)
    outward = [token for token in tokens if not first <= tree.head[token] <= last]
    root, governor = (outward[0], tree.head[outward[0]]) if outward else (tokens[0], None)
    verb = root if governor is None or tree.pos[root] == VERB else governor
    before_both = bisect(tree.children[verb], min(first - 1, verb))
    earlier = tree.children[verb][: min(before_both, MOST_CHILDREN)]
    subject = next((child for child in earlier if tree.dep[child] in SUBJECTS), None)
    attached = _first_after(tree.children[last], last) or _first_after(tree.children[root], last)
    return Syntax(root, last, governor, subject, attached)


def _first_after(children: list[int], token: int) -> int | None:
    index = bisect(children, token)
    return children[index] if index < len(children) else None


def _cues(words: Words, match: Match, syntax: Syntax, inserted: list[str]) -> list[str]:
    before = [words.form(min(match.positions) - distance) for distance in (1, 2)]
    after = [words.form(max(match.positions) + distance) for distance in (1, 2)]
    root, last = words.doc[syntax.root], words.doc[syntax.last]
    governor, subject, attached = (None if token is None else words.doc[token] for token in syntax[2:])
    fixed = [word.text for word in match.pattern.words]
    changes = sorted(set(match.changes))
    if [words.forms[position] for position in match.positions[1:]] != fixed[1:]:
        changes.append("number")
    opening = fixed[0] if fixed[0] in FUNCTION_WORDS else words.token(match.positions[0]).pos_
    idiom, dep = IDENTITY + match.pattern.idiom, root.dep_
    is_hyphenated = len(fixed) > 1 and last.i > 0 and words.doc[last.i - 1].text == "-"
    return [
        *changes,
        f"changes {min(len(changes), 2)} {len(fixed)}",
        f"changes {min(len(changes), 2)} {opening}",
        f"root {dep} {opening}",
        f"tag {root.tag_}",
        f"last {last.tag_} {last.dep_}",
        f"shape {last.is_title} {is_hyphenated}",
        *(() if governor is None else (f"governor {governor.pos_} {dep}", f"governor {governor.lemma_}")),
        *(() if subject is None else (f"subject {subject.tag_}", f"subject {subject.lower_}")),
        *(() if attached is None else (f"attached {attached.dep_}",)),
        f"before {before[0]}",
        f"before {before[1]} _",
        f"after {after[0]}",
        f"after _ {after[1]}",
        *[f"with {form}" for form in inserted[:3]],
        *[f"word {text}" for text in fixed if text in FUNCTION_WORDS][:3],
        idiom,
        f"{idiom} changed {bool(changes)}",
        f"{idiom} before {before[0]}",
        f"{idiom} after {after[0]}",
    ]


def _pools() -> np.ndarray:
    """Each row averages the words of one role. In the context, nearer words count for more."""
    roles: tuple[int | slice, ...] = (IDIOM, IDIOM.start, CONTEXT, INSERTED, GOVERNOR, SUBJECT, COMPLEMENT)
    pools = np.zeros((len(roles), CONTEXT.stop), np.float32)
    for pool, role in zip(pools, roles, strict=True):
        pool[role] = np.tile(np.linspace(1, 0.5, NEAR), 2) if role == CONTEXT else 1
    return pools


_POOLS = _pools()


def numbers(descriptions: Sequence[Description], vectors: Quantized, relatedness: Compact) -> np.ndarray:
    """For each: its roles' mean vectors, and how strongly the roles cohere by NGD and by cosine."""
    neighbours = np.array([description.neighbours for description in descriptions], np.int32)
    present = neighbours > 0
    weights = _POOLS * present[:, None]
    weights /= np.maximum(weights.sum(axis=2, keepdims=True), 1)
    words = vectors[neighbours]
    roles = weights @ words
    related = relatedness.between(neighbours) * present[..., None]
    context = words[:, CONTEXT]
    # The first three pools are the idiom, its last word and the context.
    ngd_of_roles = weights[:, :3] @ related @ weights.swapaxes(1, 2)
    cosines_of_roles = roles[:, :3] @ roles.swapaxes(1, 2)
    strongest_ties = np.sort(related[:, IDIOM, CONTEXT].max(axis=1))[:, -4:]
    highest_cosines = np.sort(roles[:, :2] @ context.swapaxes(1, 2))[..., -3:]
    parts = [
        roles,
        context.max(axis=1),
        context.min(axis=1),
        roles[:, 0] * roles[:, 2] * 8,
        ngd_of_roles,
        cosines_of_roles,
        strongest_ties,
        highest_cosines,
        relatedness.idfs.take(neighbours[:, IDIOM]) / 8,
        present[:, : CONTEXT.start],
    ]
    return np.concatenate([part.reshape(len(neighbours), -1) for part in parts], axis=1)
