"""Each task's loss on a batch, summed over its labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from spacy_verbpred.encoder.outputs import PRIOR_STEP
from spacy_verbpred.encoder.pieces import WINDOW

from .batches import Batch
from .network import NEVER, Meanings, Network

# What one label weighs.
WEIGHTS = {
    "tags": 0.6,
    "arcs": 0.8,
    "roles": 2,
    "happened": 8,
    "meanings": 2.5,
    "types": 2,
    "pronouns": 2.5,
    "idioms": 5,
}


class Tasks(nn.Module):
    def __init__(self, network: Network, meanings: Meanings, type_priors: np.ndarray) -> None:
        super().__init__()
        self.network, self.senses = network, meanings
        self.type_priors = torch.tensor(type_priors) * PRIOR_STEP

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        pieces, shapes, positions, firsts, windows = map(
            torch.from_numpy, (batch.pieces, batch.shapes, batch.positions, batch.firsts, batch.piece_windows)
        )
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            states = self.network.states(pieces, shapes, positions, _apart(windows)[:, None].bfloat16())
        self.rows = states.float().gather(1, firsts[..., None].expand_as(states))
        self.words, self.windows = self.rows.flatten(0, 1), torch.from_numpy(batch.word_windows)
        return {task: getattr(self, task)(*zip(*labels, strict=True)) for task, labels in batch.labels.items()}

    def tags(self, places: Sequence[int], tags: Sequence[int]) -> Tensor:
        return cross_entropy(self.network.tags(self._at(places)), torch.tensor(tags), reduction="sum")

    def arcs(self, places: Sequence[int], heads: Sequence[int], relations: Sequence[int]) -> Tensor:
        rows, among = self._rows_of(places)
        scores = (self.network.arcs(self.rows[rows]) + _apart(self.windows[rows])).flatten(0, 1)[among]
        labels = self.network.labels(self._at(places), self._at(heads))
        attached = cross_entropy(scores, torch.tensor(heads) % WINDOW, reduction="sum")
        return attached + 0.7 * cross_entropy(labels, torch.tensor(relations), reduction="sum")

    def roles(self, places: Sequence[int], roles: Sequence[np.ndarray]) -> Tensor:
        rows, among = self._rows_of(places)
        scores = pad(self.network.roles(self.rows[rows]).flatten(0, 1)[among], (1, 0))
        return cross_entropy(
            scores.flatten(0, 1), torch.tensor(np.concatenate(roles)), ignore_index=-1, reduction="sum"
        )

    def happened(self, places: Sequence[int], chances: Sequence[float]) -> Tensor:
        odds = self.network.happened(self._at(places))[:, 0]
        return binary_cross_entropy_with_logits(odds, torch.tensor(chances), reduction="sum")

    def meanings(self, places: Sequence[int], choices: Sequence[list[tuple[int, int, bool]]]) -> Tensor:
        numbers, lasts, right = torch.tensor([choice for listed in choices for choice in listed]).T
        counts = torch.tensor(list(map(len, choices)))
        verbs = self.network.sense(self._at(places)).repeat_interleave(counts, 0)
        of_phrase = lasts != torch.tensor(places).repeat_interleave(counts)
        scores = (verbs * self.senses.vectors(self.senses.synsets[numbers])).sum(1) + self.senses.priors(numbers)
        scores = scores + self.network.joins(self.words)[lasts, 0] * of_phrase
        present = torch.arange(int(counts.max())) < counts[:, None]
        table = torch.full(present.shape, NEVER).masked_scatter(present, scores)
        return _any_of(table, torch.zeros_like(present).masked_scatter(present, right.bool()))

    def types(
        self, places: Sequence[int], nouns: Sequence[int], names: Sequence[int], types: Sequence[list[int]]
    ) -> Tensor:
        scores = self.network.type_scores(self._at(places))
        priors = self.type_priors[torch.tensor([nouns, names]).T]
        scores = scores[:, :-2] + (scores[:, -2:, None] * priors).sum(1)
        right = np.zeros(scores.shape, dtype=bool)
        for row, listed in zip(right, types, strict=True):
            row[listed] = True
        return _any_of(scores, torch.from_numpy(right))

    def pronouns(self, places: Sequence[int], earlier: Sequence[list[int]], right: Sequence[list[bool]]) -> Tensor:
        by_distance = self.network.by_pronoun_distance()
        candidates, is_right = _padded(earlier, -1, len(by_distance)), _padded(right, False, len(by_distance))
        fits = self.network.pronoun(self._at(places)) @ self.network.mention(self.words).T
        scores = (fits.gather(1, candidates.clamp(min=0)) + by_distance).masked_fill(candidates < 0, NEVER)
        return _any_of(pad(scores, (1, 0)), torch.cat([~is_right.any(1, keepdim=True), is_right], 1))

    def idioms(self, marked: Sequence[list[int]], literal: Sequence[float]) -> Tensor:
        places = _padded(marked, -1, max(map(len, marked)))
        odds = (self.network.literal(self.words)[places, 0] * (places >= 0)).sum(1) / (places >= 0).sum(1)
        return binary_cross_entropy_with_logits(odds, torch.tensor(literal), reduction="sum")

    def _at(self, places: Sequence[int]) -> Tensor:
        return self.words[torch.tensor(places)]

    @staticmethod
    def _rows_of(places: Sequence[int]) -> tuple[Tensor, Tensor]:
        """The rows that hold these words, and the words' places among those rows alone."""
        rows, row_of = (torch.tensor(places) // WINDOW).unique(return_inverse=True)
        return rows, row_of * WINDOW + torch.tensor(places) % WINDOW


def _apart(windows: Tensor) -> Tensor:
    """What to add to the scores of pairs, so that the windows of a row don't see each other."""
    return (windows[:, :, None] != windows[:, None, :]) * NEVER


def _any_of(scores: Tensor, right: Tensor) -> Tensor:
    return (scores.logsumexp(1) - scores.masked_fill(~right, NEVER).logsumexp(1)).sum()


def _padded(rows: Sequence[list[Any]], filler: Any, length: int) -> Tensor:
    return torch.from_numpy(np.array([row + [filler] * (length - len(row)) for row in rows]))
