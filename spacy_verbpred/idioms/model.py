"""The idiom table: a lexicon with priors, compact relatedness, word vectors, and the two trained classifiers."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..errors import TableError
from ..storage.model import TableModel
from . import features
from .lexicon import Entry
from .matcher import Matcher
from .network import Network, probabilities
from .relatedness import Compact, Quantized
from .transformer import Transformer
from .use import Use

if TYPE_CHECKING:
    from ..encoder import Encoder


class IdiomModel(TableModel):
    """Each part is decoded on first use, so that a method pays only for its own."""

    KIND = "idioms"

    @cached_property
    def relatedness(self) -> Compact:
        return Compact(self.table)

    def matcher(self) -> Matcher:
        """A new one, which may be added to."""
        return Matcher(*self._lexicon, self.relatedness.rows)

    def prior(self, idiom: str) -> float:
        """How often an idiom is literal; for one without examples, how often a typical idiom is."""
        return self._priors.get(idiom, self._priors[""])

    @property
    def needs_encoder(self) -> bool:
        """Format 1 tables label with their network alone."""
        return "blends" in self.table

    def learned(self, uses: Sequence[Use], encoder: "Encoder | None") -> np.ndarray:
        """The encoder reads the sentence. The network adds what it knows of the idiom, its form and its syntax."""
        described = self._describe(uses)
        numbers = features.numbers(described, self._vectors, self.relatedness)
        logits = self._learned.logits([use.cues for use in described], numbers)
        if encoder is None:
            return probabilities(logits)
        blends = [self._blends.get(use.match.pattern.idiom, self._blends[""]) for use in uses]
        for_network, for_encoder, intercept = np.array(blends).T
        return probabilities(for_network * logits + for_encoder * encoder_logits(uses, encoder) + intercept)

    def transformed(self, uses: Sequence[Use], transformer: Transformer) -> np.ndarray:
        numbers = transformer([use.snippet() for use in uses])
        return probabilities(self._head.logits([use.cues for use in self._describe(uses)], numbers))

    def transformer(self, name: str | None = None) -> Transformer:
        if "head_cues" not in self.table:
            raise TableError(
                'This idiom table was trained without an encoder from Hugging Face. Use method="learned", '
                "or train with --encoder."
            )
        settings = self.table.card["settings"]
        return Transformer(name or settings["encoder"], settings["layers"])

    def _describe(self, uses: Sequence[Use]) -> list[features.Description]:
        return [features.describe(*use, self.relatedness.rows) for use in uses]

    @cached_property
    def _lexicon(self) -> tuple[Sequence[Sequence], dict[str, list[int]]]:
        if "entries" in self.table:
            return self.table["entries"], self.table["anchors"]
        # Format 1 lists only the dictionary forms.
        matcher = Matcher(ranks=self.relatedness.rows)
        matcher.add(map(Entry, self.table["idioms"]))
        return matcher.entries, matcher.anchors

    @cached_property
    def _priors(self) -> dict[str, float]:
        return self.table["priors"]

    @cached_property
    def _vectors(self) -> Quantized:
        return Quantized("vectors", self.table)

    @cached_property
    def _learned(self) -> Network:
        return Network(self.table, "learned")

    @cached_property
    def _blends(self) -> dict[str, list[float]]:
        """The weights for each idiom that has its own, and under "" for the rest."""
        return self.table["blends"]

    @cached_property
    def _head(self) -> Network:
        return Network(self.table, "head")


def encoder_logits(uses: Sequence[Use], encoder: "Encoder") -> np.ndarray:
    return encoder.literal_odds(use.marked_words() for use in uses)
