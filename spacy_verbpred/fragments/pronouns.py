"""What a pronoun stands for, by the messages that have the utterance's other words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from .prefixes import Prefixes
from .words import NOUN, PRONOUN, Word, split_mark

CLEAR = 2 / 3  # the share of those messages that must agree
LEAST_VOTES = 2


def resolve(words: Sequence[Word], matches: Mapping[int, list[int]], prefixes: Prefixes) -> list[Word]:
    """`matches` has the places of the other words in each message that holds them."""
    resolved: list[Word] = []
    gap = 0
    for word in words:
        if word.kind != PRONOUN:
            resolved.append(word)
            gap += 1
        elif (text := _referent(matches, prefixes, gap, word.text)) and (not resolved or resolved[-1].text != text):
            resolved.append(word._replace(text=text, kind=NOUN))
    return resolved


def _referent(matches: Mapping[int, list[int]], prefixes: Prefixes, gap: int, mark: str) -> str | None:
    votes: dict[str, float] = defaultdict(float)
    for index, places in matches.items():
        message = prefixes.messages[index]
        bounds = [-1, *places, len(message)]
        between = message[bounds[gap] + 1 : bounds[gap + 1]]
        if mark:
            alike = [word for word in between if split_mark(word)[0] == mark]
        else:  # of `dry pasta in.pot`, the last word before any mark
            alike = [*takewhile(lambda word: "." not in word, between)][-1:]
        if alike:
            votes[alike[0]] += prefixes.weights[index]
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and votes[best] >= max(LEAST_VOTES, CLEAR * sum(votes.values())) else None
