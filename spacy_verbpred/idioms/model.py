"""The idiom table: a lexicon with priors, compact relatedness, word vectors, and the two trained classifiers."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..errors import TableError
from ..storage.table import Table
from . import features
from .alignment import Match
from .encoder import WORDS, Encoder, Snippet, pool, snippet
from .matcher import Matcher
from .network import Network
from .relatedness import Compact, dequantize
from .words import Words

KIND = "idioms"


class Found(NamedTuple):
    words: Words
    match: Match

    def snippet(self) -> Snippet:
        tokens = sorted({self.words.token(position) for position in self.match.positions})
        around = self.words.doc[max(0, tokens[0].i - 4 * WORDS) : tokens[-1].i + 4 * WORDS]
        offsets = [token.idx - around.start_char for token in tokens]
        return snippet(around.text, [(at, at + len(token)) for at, token in zip(offsets, tokens, strict=True)])

    def stands_alone(self) -> bool:
        """Whether the idiom is unchanged, and has no word near it."""
        forms, match = self.words.forms, self.match
        near = forms[max(0, match.start - WORDS) : match.start] + forms[match.end : match.end + WORDS]
        return not match.changes and not any(map(str.isalnum, near))


class IdiomModel:
    """Each part is decoded on first use, so that a method pays only for its own."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def relatedness(self) -> Compact:
        return Compact(self.table)

    def matcher(self, added: Iterable[str] = ()) -> Matcher:
        return Matcher([*self.table["idioms"], *added], self.relatedness.rows)

    def prior(self, idiom: str) -> float:
        """How often an idiom is literal; for one without examples, how often a typical idiom is."""
        return self._priors.get(idiom, self._priors[""])

    def learned(self, batch: Sequence[Found]) -> np.ndarray:
        cues, neighbours = self._describe(batch)
        numbers = features.numbers(np.array(neighbours, np.int32), self._vectors, self.relatedness)
        return self._learned(cues, numbers)

    def transformer(self, batch: Sequence[Found], encoder: Encoder) -> np.ndarray:
        snippets = [found.snippet() for found in batch]
        pooled = {index: pool(encoded, snippets[index]) for index, encoded in encoder([s.text for s in snippets])}
        return self._head(self._describe(batch)[0], np.array([pooled[index] for index in range(len(batch))]))

    def encoder(self, name: str | None) -> Encoder:
        if "head_cues" not in self.table:
            raise TableError(
                'This idiom table was trained without an encoder. Use method="learned", or train with --encoder.'
            )
        settings = self.table.card["settings"]
        return Encoder(name or settings["encoder"], settings["layers"])

    def _describe(self, batch: Sequence[Found]) -> list[tuple]:
        return list(zip(*(features.describe(*found, self.relatedness.rows) for found in batch), strict=True))

    @cached_property
    def _priors(self) -> dict[str, float]:
        return self.table["priors"]

    @cached_property
    def _vectors(self) -> np.ndarray:
        return dequantize("vectors", self.table)

    @cached_property
    def _learned(self) -> Network:
        return Network(self.table, "learned")

    @cached_property
    def _head(self) -> Network:
        return Network(self.table, "head")
