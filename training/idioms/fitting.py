"""Fitting and calibrating the network that both trained methods use."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from thinc.api import get_torch_default_device
from torch import nn
from tqdm import tqdm

from spacy_verbpred.idioms.features import IDENTITY
from spacy_verbpred.idioms.network import pad
from spacy_verbpred.idioms.relatedness import quantize

MEMBERS, WIDTH = 4, 48
BATCH = 256
MIN_STEPS = 200
DECAY, VOTE_RATE, VOTE_PENALTY = 0.05, 0.03, 0.5
# A cue needs this many uses to vote, and this many to reach the hidden layer.
RARE, COMMON = 3, 20


class Examples(NamedTuple):
    """`targets` are probabilities of a literal use. Only the first `labelled` of them come from the labelled data."""

    idioms: list[str]
    cues: list[list[str]]
    numbers: np.ndarray
    targets: np.ndarray
    labelled: int


class Recipe(NamedTuple):
    epochs: int
    rate: float
    dropout: float = 0.15


class Fitted(NamedTuple):
    """A `Network`'s parts, and for each labelled use the logit of the member that was kept from seeing its idiom."""

    parts: dict[str, Any]
    unseen: np.ndarray | None


class Ensemble(nn.Module):
    """Small networks side by side. Their mean is again one network, with a wider hidden layer."""

    def __init__(self, cues: int, common: int, numbers: int, recipe: Recipe) -> None:
        super().__init__()
        hidden = MEMBERS * WIDTH
        self.embedded = nn.EmbeddingBag(common + 1, hidden, mode="sum", padding_idx=0)
        self.votes = nn.EmbeddingBag(cues + 1, MEMBERS, mode="sum", padding_idx=0)
        self.linear = nn.Linear(numbers, hidden)
        self.output = nn.Parameter(torch.randn(MEMBERS, WIDTH) / WIDTH**0.5)
        self.intercept = nn.Parameter(torch.zeros(MEMBERS))
        self.dropout = nn.Dropout(recipe.dropout)
        nn.init.zeros_(self.embedded.weight)
        nn.init.zeros_(self.votes.weight)

    def forward(self, ids: torch.Tensor, numbers: torch.Tensor) -> torch.Tensor:
        hidden = self.linear(self.dropout(numbers)) + self.embedded(ids * (ids < self.embedded.num_embeddings))
        members = self.dropout(hidden.relu()).view(len(ids), *self.output.shape)
        return (members * self.output).sum(dim=2) + self.votes(ids) + self.intercept


def fit(name: str, examples: Examples, recipe: Recipe, seed: int) -> Fitted:
    torch.manual_seed(seed)
    device = get_torch_default_device()
    cues, common = _vocabulary(examples.cues)
    index = {cue: number for number, cue in enumerate(cues, 1)}
    ids = torch.tensor(pad([[index.get(cue, 0) for cue in row] for row in examples.cues]), device=device)
    identity = torch.tensor([False, *(cue.startswith(IDENTITY) for cue in cues)], device=device)
    mean, spread = examples.numbers.mean(axis=0), examples.numbers.std(axis=0) + 0.02
    numbers = torch.tensor((examples.numbers - mean) / spread, device=device)
    targets = torch.tensor(examples.targets, dtype=torch.float32, device=device)[:, None].expand(-1, MEMBERS)
    folds = torch.tensor([zlib.crc32(idiom.encode()) % MEMBERS for idiom in examples.idioms], device=device)
    # With too few labelled idioms to hold any out, every member studies them all, and nothing is calibrated.
    holding_out = len(set(examples.idioms[: examples.labelled])) >= 10 * MEMBERS
    studied = (folds[:, None] != torch.arange(MEMBERS, device=device)) | (not holding_out)

    model = Ensemble(len(cues), common, numbers.shape[1], recipe).to(device)
    rest = [weight for weight in model.parameters() if weight is not model.votes.weight]
    groups = [{"params": rest, "weight_decay": DECAY}, {"params": [model.votes.weight], "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    per_epoch = -(-len(ids) // BATCH)
    epochs = max(recipe.epochs, MIN_STEPS // per_epoch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [recipe.rate, VOTE_RATE], epochs * per_epoch)
    for _ in tqdm(range(epochs), desc=f"Fitting {name}", unit="epoch"):
        for batch in torch.randperm(len(ids)).to(device).split(BATCH):
            # Half the uses hide which idiom they are, so that the rest of the network learns to do without.
            hidden = identity[ids[batch]] & (torch.rand(len(batch), 1, device=device) < 0.5)
            logits = model(ids[batch] * ~hidden, numbers[batch])
            losses = nn.functional.binary_cross_entropy_with_logits(logits, targets[batch], reduction="none")
            optimizer.zero_grad()
            ((losses * studied[batch]).mean() + VOTE_PENALTY * model.votes.weight.square().sum() / len(ids)).backward()
            optimizer.step()
            schedule.step()

    model.eval().requires_grad_(False)
    slope, shift, unseen = 1.0, 0.0, None
    if holding_out:
        unseen = model(ids, numbers).gather(1, folds[:, None])[:, 0].cpu().numpy()[: examples.labelled]
        slope, shift = calibrate(unseen[:, None], examples.targets[: examples.labelled] > 0.5)
        unseen = unseen * slope + shift
    return Fitted(_export(name, model.cpu(), cues, mean, spread, slope, shift), unseen)


def _vocabulary(rows: Sequence[Sequence[str]]) -> tuple[list[str], int]:
    """The cues, and how many of the first reach the hidden layer."""
    counts = Counter(cue for row in rows for cue in row)
    common = [cue for cue, count in counts.items() if count >= COMMON and not cue.startswith(IDENTITY)]
    rare = {cue for cue, count in counts.items() if count >= RARE}.difference(common)
    return sorted(common) + sorted(rare), len(common)


def calibrate(logits: np.ndarray, literal: np.ndarray, importance: Sequence[float] | None = None) -> list[float]:
    """A weight for each column of logits, and then the intercept."""
    platt = LogisticRegression().fit(logits, literal, importance)
    return [*platt.coef_[0].tolist(), float(platt.intercept_[0])]


def _export(
    name: str, model: Ensemble, cues: list[str], mean: np.ndarray, spread: np.ndarray, slope: float, shift: float
) -> dict[str, Any]:
    """Fold the scaling of the inputs, the mean over members and the calibration into the weights."""
    weights = model.linear.weight.numpy().T / spread[:, None]
    embedded = model.embedded.weight.numpy()
    return {
        f"{name}_cues": cues,
        f"{name}_votes": model.votes.weight.numpy().mean(axis=1) * slope,
        **quantize(f"{name}_embedded", np.vstack([embedded, embedded[:1]])),
        **quantize(f"{name}_weights", weights),
        f"{name}_hidden": np.stack(
            [model.linear.bias.numpy() - mean @ weights, model.output.numpy().ravel() * slope / MEMBERS]
        ),
        f"{name}_intercept": model.intercept.numpy().mean(keepdims=True) * slope + shift,
    }
