"""The network: a small pretrained transformer, and a head for each task."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel

from spacy_verbpred.encoder.outputs import PRONOUN_REACH, ROLES
from spacy_verbpred.encoder.pieces import MARKS, SHAPES

ARC, LABEL, ROLE, SENSE, PRONOUN = 256, 192, 128, 160, 128  # the widths of the heads
NEAR = 12  # distances up to this are told apart
GLOSS, OWN = 2.5, 0.15  # what its gloss and its own vector count for in a synset's
NEVER = -1e4


class Sizes(NamedTuple):
    tags: int
    relations: int
    types: int


def _hidden(width: int, out: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, out), nn.GELU())


class Network(nn.Module):
    """Its states have a row for each window in running, and for several windows packed together in training."""

    def __init__(self, pretrained: str, sizes: Sizes) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            pretrained, add_pooling_layer=False, attn_implementation="eager", attention_probs_dropout_prob=0.0
        )
        self.body.embeddings.word_embeddings.requires_grad_(False)  # so that rare words stay where common ones are
        width = self.body.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES * MARKS, width), freeze=False)
        self.tags = nn.Linear(width, sizes.tags)
        self.dependent, self.governor = _hidden(width, ARC), nn.Linear(width, ARC)
        self.arc_distance = nn.Linear(ARC, 2 * NEAR + 1)
        self.labelled, self.labelling = nn.Linear(width, LABEL), nn.Linear(width, LABEL)
        self.relations = nn.Linear(LABEL, sizes.relations)
        self.verb, self.argument = nn.Linear(width, (len(ROLES) - 1) * ROLE), _hidden(width, ROLE)
        self.role_distance = nn.Embedding.from_pretrained(
            torch.full((2 * NEAR + 1, len(ROLES) - 1), -4.0), freeze=False
        )
        self.happened = nn.Sequential(_hidden(width, 64), nn.Linear(64, 1))
        self.sense, self.joins = nn.Linear(width, SENSE), nn.Linear(width, 1)
        self.types = nn.Linear(width, sizes.types + 2)  # then the weights of the noun's prior and of the name's
        self.pronoun, self.mention = nn.Linear(width, PRONOUN), _hidden(width, PRONOUN)
        self.pronoun_distance = nn.Parameter(torch.linspace(-1, -6, 16))
        self.literal = nn.Linear(width, 1)

    def states(self, pieces: Tensor, shapes: Tensor, positions: Tensor, mask: Tensor | None = None) -> Tensor:
        embed = self.body.embeddings
        states = embed.word_embeddings(pieces) + embed.position_embeddings(positions)
        states = embed.dropout(embed.LayerNorm(states + (self.shapes(shapes) + embed.token_type_embeddings.weight[0])))
        for layer in self.body.encoder.layer:
            states = layer(states, mask)
        return states

    def arcs(self, words: Tensor) -> Tensor:
        """How well each word hangs on each other. A root hangs on itself."""
        dependents = self.dependent(words)
        by_distance = self.arc_distance(dependents).gather(2, _distances(words).expand(words.shape[0], -1, -1))
        return dependents @ self.governor(words).transpose(1, 2) * ARC**-0.25 + by_distance

    def labels(self, words: Tensor, heads: Tensor) -> Tensor:
        return self.relations(nn.functional.gelu(self.labelled(words) + self.labelling(heads)))

    def roles(self, words: Tensor) -> Tensor:
        """For each word as a verb, and each as its argument, the log odds of each role against none."""
        rows, length = words.shape[:2]
        verbs = self.verb(words).reshape(rows, -1, ROLE)
        scores = (verbs @ self.argument(words).transpose(1, 2)).reshape(rows, length, -1, length) * ROLE**-0.25
        return scores.transpose(2, 3) + self.role_distance(_distances(words))

    def type_scores(self, words: Tensor) -> Tensor:
        scores = self.types(words)
        return torch.cat([scores[:, :-2], scores[:, -2:] * 0.25 + 0.75], 1)  # the priors count from the first step on

    def by_pronoun_distance(self) -> Tensor:
        """For an antecedent 1 to `PRONOUN_REACH` words back."""
        steps = (
            torch.arange(1, PRONOUN_REACH + 1).log()
            * (len(self.pronoun_distance) - 0.5)
            / torch.tensor(PRONOUN_REACH).log()
        )
        return self.pronoun_distance[steps.long()]


class Meanings(nn.Module):
    """A vector for each verb synset, from its gloss and its traits, and a prior for each meaning, from its rank."""

    glosses: Tensor
    traits: Tensor
    synsets: Tensor
    features: Tensor

    def __init__(self, glosses: Tensor, traits: Tensor, synsets: Tensor, ranks: Tensor, of_phrase: Tensor) -> None:
        super().__init__()
        self.register_buffer("glosses", glosses)
        self.register_buffer("traits", traits)
        self.register_buffer("synsets", synsets)
        self.register_buffer("features", torch.stack([ranks.log(), (ranks == 1).float(), of_phrase.float()], 1))
        self.own = nn.Embedding.from_pretrained(torch.zeros_like(glosses), freeze=False)
        self.by_trait = nn.Parameter(torch.zeros(traits.shape[1], glosses.shape[1]))
        self.weights = nn.Parameter(torch.tensor([-1.0, 0.0, 0.9]))

    def vectors(self, synsets: Tensor) -> Tensor:
        # Free vectors would learn the training text by heart.
        return GLOSS * self.glosses[synsets] + OWN * (self.own(synsets) + self.traits[synsets] @ self.by_trait)

    def priors(self, meanings: Tensor) -> Tensor:
        return (self.features[meanings] * self.weights).sum(-1)


def _distances(words: Tensor) -> Tensor:
    places = torch.arange(words.shape[1])
    return (places[None] - places[:, None]).clamp(-NEAR, NEAR) + NEAR
