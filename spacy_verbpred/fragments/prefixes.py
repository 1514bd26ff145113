"""Prefix probabilities with gaps: which messages hold some words in order."""

from bisect import bisect_right
from collections.abc import Sequence

from .words import Message

# For each message that holds the words, the earliest place of the last. The earliest leaves most room for what follows.
Survivors = dict[int, int]


class Prefixes:
    def __init__(self, messages: list[Message], weights: list[float]) -> None:
        self.messages, self.weights, self.total = messages, weights, sum(weights)
        self.places: dict[str, dict[int, list[int]]] = {}
        for index, message in enumerate(messages):
            for place, word in enumerate(message):
                self.places.setdefault(word, {}).setdefault(index, []).append(place)

    def extend(self, survivors: Survivors | None, word: str) -> Survivors:
        """The survivors that hold `word` further on. None stands for all messages, from their start."""
        places = self.places.get(word, {})
        if survivors is None:
            return {index: found[0] for index, found in places.items()}
        return {
            index: places[index][bisect_right(places[index], survivors[index])]
            for index in survivors.keys() & places.keys()
            if places[index][-1] > survivors[index]
        }

    def mass(self, survivors: Survivors) -> float:
        return sum(map(self.weights.__getitem__, survivors))

    def opening_share(self, word: str) -> float:
        """The share of the messages with this word that start with it. A half, for a word that none has."""
        places = self.extend(None, word)
        opened = sum(self.weights[index] for index, place in places.items() if place == 0)
        return opened / self.mass(places) if places else 0.5

    def align(self, words: Sequence[str]) -> dict[int, list[int]]:
        """For each message that holds the words, their places in it."""
        steps: list[Survivors] = []
        for word in words:
            steps.append(self.extend(steps[-1] if steps else None, word))
        return {index: [step[index] for step in steps] for index in sorted(steps[-1])} if steps else {}
