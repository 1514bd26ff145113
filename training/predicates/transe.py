"""TransE (Bordes et al. 2013) with hand-written gradients, which touch only the rows of a batch."""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

MARGIN = 1.0
RATE = 1.5
BATCH = 1024


class TransE:
    """Entities and relations share one matrix, so that a batch is one fused gather and one sparse update."""

    def __init__(self, entities: int, relations: int, dimensions: int, generator: torch.Generator) -> None:
        self.generator, self.device = generator, generator.device
        self.rows = torch.randn(entities + relations, dimensions, generator=generator, device=self.device) / dimensions
        self.rows[:entities] *= dimensions**0.5  # entities start near the unit sphere, and relations near zero
        self.entities, self.relations = self.rows[:entities], self.rows[entities:]
        self._signs = torch.tensor([1.0, 1.0, -1.0], device=self.device)  # head + relation - tail

    def epoch(self, triples: Tensor, progress: float) -> float:
        """One pass of SGD over (head, relation, tail) rows, at a rate that falls with `progress`. Returns the loss."""
        pairs = self._with_corrupted(triples)
        # As in Adagrad, a row that is seen seldom takes long steps. Gradients have length one, so counting is enough.
        seen = torch.bincount(pairs.view(-1), minlength=len(self.rows)).clamp_(min=1)
        rates = RATE * (1 - progress) / seen.sqrt()
        loss = torch.zeros((), device=self.device)
        # Clipping all entities once for about as many triples costs far less than clipping each batch's rows.
        for stretch in pairs.split(max(len(self.entities), 16 * BATCH)):
            for batch in stretch.split(BATCH):
                loss += self._step(batch, rates)
            _clip(self.entities)
        _clip(self.relations)
        return loss.item() / max(len(triples), 1)

    def _with_corrupted(self, triples: Tensor) -> Tensor:
        """The triples in random order, each paired with a copy whose head or tail is a random entity."""
        count = len(triples)
        true = triples[torch.randperm(count, generator=self.generator, device=self.device)]
        true[:, 1] += len(self.entities)
        ends, others = (
            torch.randint(limit, (count, 1), generator=self.generator, device=self.device)
            for limit in (2, max(len(self.entities), 1))
        )
        return torch.stack([true, true.scatter(1, ends * 2, others)], dim=1)

    def _step(self, pairs: Tensor, rates: Tensor) -> Tensor:
        triples = pairs.view(-1, 3)
        errors = embedding_bag(triples, self.rows, mode="sum", per_sample_weights=self._signs.expand_as(triples))
        distances = errors.norm(dim=1).clamp_(min=1e-9).view(-1, 2)
        loss = (MARGIN + distances[:, 0] - distances[:, 1]).clamp_(min=0)
        # A distance's gradient is its error over its length: descend for true triples, ascend for corrupted ones.
        steps = (-self._signs[1:] / distances * (loss > 0)[:, None]).view(-1)
        active = steps.nonzero()
        places = torch.stack([triples[active].view(-1), active.expand(-1, 3).reshape(-1)])
        weights = (steps[active] * self._signs).view(-1) * rates[places[0]]
        update = torch.sparse_coo_tensor(places, weights, (len(self.rows), len(errors)), check_invariants=False)
        self.rows.addmm_(update, errors)
        return loss.sum()


def _clip(vectors: Tensor) -> None:
    """Bring vectors back into the unit ball."""
    vectors /= vectors.norm(dim=1, keepdim=True).clamp_(min=1)
