"""What the general model and the script models share: the three measures, from the surprisal of one more word."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from .words import Message, Word, without_pronouns

EXACT, SHORTENED, UNIGRAM, UNSEEN = "exact", "shortened", "unigram", "unseen"
COMPLETIONS = 5


class Completion(NamedTuple):
    """A full message that a fragment may stand for. It is `exact` if the script's data holds it as it is.

    `text` is the whole sentence, where the turn before gives one.
    """

    message: Message
    probability: float
    omitted: Message
    exact: bool
    text: str | None = None


class Score(NamedTuple):
    word: str
    unigram: float
    context: float
    reduction: float
    match: str


class Model:
    def unigram(self, word: str) -> float:
        raise NotImplementedError

    def step(self, context: Any, word: str) -> tuple[float, str, Any]:
        """The word's bits, how they were found, and the context after it. A message starts in the context None."""
        raise NotImplementedError

    def pooled(self, words: Sequence[str]) -> Sequence[str]:
        return words

    def resolve(self, words: Sequence[Word]) -> list[Word]:
        return without_pronouns(words)

    def score(self, words: Sequence[str], omitted: Iterable[int] = ()) -> list[Score]:
        """All three measures for each word. Words at the `omitted` positions are scored, but are no context."""
        if isinstance(words, str):
            raise TypeError('Give a message as a list of words, such as ["pour", "pasta", "in.pot"].')
        if len(words) == 0:
            return []
        words, omitted, step = self.pooled(words), frozenset(omitted), self.step
        scores = []
        context = None
        bits, match, after = step(context, words[0])
        for place, (word, following) in enumerate(pairwise(words)):
            with_word, without_word = step(after, following), step(context, following)
            # By the chain rule, this is log2(α(context, next) / α(context, word, next)).
            reduction = max(0.0, bits + with_word[0] - without_word[0])
            scores.append(Score(word, self.unigram(word), bits, reduction, match))
            if place in omitted:
                bits, match, after = without_word
            else:
                context, (bits, match, after) = after, with_word
        return [*scores, Score(words[-1], self.unigram(words[-1]), bits, 0.0, match)]

    def unigram_surprisal(self, words: Sequence[str]) -> list[float]:
        return [score.unigram for score in self.score(words)]

    def context_surprisal(self, words: Sequence[str]) -> list[float]:
        """Each word's bits after the words before it, with any number of omissions around them."""
        return [score.context for score in self.score(words)]

    def surprisal_reduction(self, words: Sequence[str]) -> list[float]:
        """By how many bits each word narrows down the messages that hold the next. The last word has 0."""
        return [score.reduction for score in self.score(words)]
