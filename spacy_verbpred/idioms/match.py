"""Where an idiom's words stand in a text, and how they depart from its dictionary form."""

from typing import NamedTuple

from spacy.tokens import Span

from ..language.inflection import singular, spellings
from ..language.words import is_content
from .patterns import POSSESSIVE, Pattern
from .words import Words

# The change that marks a match which the parse speaks against. Only a span that the user names can have it.
MISFIT = "misfit"


class Match(NamedTuple):
    """`positions` of the fixed words in dictionary order, from `start` to `end`, and how they depart from it."""

    pattern: Pattern
    positions: tuple[int, ...]
    start: int
    end: int
    changes: tuple[str, ...]

    def tokens(self, words: Words) -> range:
        """The numbers of the tokens from its start to its end."""
        return range(words.indices[self.start], words.indices[self.end - 1] + 1)

    def span(self, words: Words) -> Span:
        tokens = self.tokens(words)
        return words.doc[tokens.start : tokens.stop]

    def rank(self, words: Words) -> tuple:
        """Lower is better: more fixed words, then fewer changes, then fewer inflected words."""
        pairs = zip(self.pattern.words, self.positions, strict=True)
        inflected = sum(word.text != words.forms[position] for word, position in pairs)
        return -len(self.positions), len(self.changes), inflected, self.start, -self.end, self.pattern.idiom

    def has_other_number(self, words: Words) -> bool:
        """Whether a word after the first has another ending than in the dictionary: "ring any bells"."""
        pairs = list(zip(self.pattern.words, self.positions, strict=True))[1:]
        return any(
            is_content(word.text)
            and words.forms[at] not in spellings(word.text)
            and not (word.slot == POSSESSIVE and singular(words.forms[at]) == word.text)  # "behind their backs"
            for word, at in pairs
        )

    def goes_on_with_of(self, words: Words) -> bool:
        """Whether a prepositional phrase is made part of a longer one: "on the level of the street"."""
        return self.pattern.is_prepositional and self.pattern.words[-1].noun and words.form(self.end) == "of"
