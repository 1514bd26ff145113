"""Event chains: a bigram model over events, each a verb and its noun."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from .words import NOUN, VERB, Message, Word

END = ""  # stands before a sequence's first event, and after its last


class Chain(NamedTuple):
    events: tuple[str, str, str]
    probability: float


def event(words: Sequence[Word]) -> Message:
    """A description's first verb with the first noun after it, or else before it. Empty if it has no verb."""
    verb = next((word for word in words if word.kind == VERB), None)
    if verb is None:
        return ()
    nouns = [word for word in words if word.kind == NOUN]
    noun = next((noun for noun in nouns if noun.token > verb.token), nouns[0] if nouns else None)
    return (verb.text, noun.text) if noun else (verb.text,)


def count_bigrams(sequences: Iterable[Sequence[str]]) -> dict[str, dict[str, int]]:
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for sequence in sequences:
        for first, second in pairwise([END, *sequence, END] if sequence else []):
            following[first][second] += 1
    return {first: dict(counts) for first, counts in following.items()}


def likeliest_chains(bigrams: Mapping[str, Mapping[str, int]], n: int) -> list[Chain]:
    """Chains of three different events, by P(first) · P(second | first) · P(third | second)."""
    totals = {first: sum(counts.values()) for first, counts in bigrams.items() if first != END}
    everything = sum(totals.values())

    def chains() -> Iterator[Chain]:
        for first in totals:
            for second, count in bigrams[first].items():
                for third, onward in bigrams[second].items():
                    if len({first, second, third, END}) == 4:
                        yield Chain((first, second, third), count / everything * onward / totals[second])

    return heapq.nsmallest(n, chains(), key=lambda chain: (-chain.probability, chain.events))
