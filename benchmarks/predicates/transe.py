"""Our TransE beside PyKEEN's, on one thread: triples a second, and link prediction after equal epochs.

python -m benchmarks.predicates.transe --build DIR
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from training import steps
from training.predicates import embed, signatures
from training.predicates.transe import TransE

DIMENSIONS, HELD_OUT = 300, 3000
PYKEEN_BATCHES = (16384, 65536, 262144)
Vectors = tuple[torch.Tensor, torch.Tensor]


def ours(triples: torch.Tensor, sizes: tuple[int, int], epochs: int) -> tuple[float, Vectors]:
    model = TransE(*sizes, DIMENSIONS, torch.Generator().manual_seed(0))
    rate = _rate(lambda: [model.epoch(triples, epoch / epochs) for epoch in range(epochs)], epochs * len(triples))
    return rate, (model.entities, model.relations)


def pykeen(
    triples: torch.Tensor, sizes: tuple[int, int], epochs: int, batch: int, optimizer: str
) -> tuple[float, Vectors]:
    from pykeen import models, training
    from pykeen.triples import CoreTriplesFactory

    factory = CoreTriplesFactory.create(triples, *sizes)
    model = models.TransE(triples_factory=factory, embedding_dim=DIMENSIONS, scoring_fct_norm=2, random_seed=0)
    loop = training.SLCWATrainingLoop(
        model=model, triples_factory=factory, optimizer=optimizer, optimizer_kwargs={"lr": 0.01}
    )
    train = partial(loop.train, factory, num_epochs=epochs, batch_size=batch, use_tqdm=False, pin_memory=False)
    return _rate(train, epochs * len(triples)), (
        model.entity_representations[0]().detach(),
        model.relation_representations[0]().detach(),
    )


def _rate(work: Callable[[], object], triples: int) -> float:
    start = time.process_time()
    work()
    return triples / (time.process_time() - start)


def link_prediction(vectors: Vectors, held_out: torch.Tensor) -> dict[str, float]:
    """The rank of each true object among all entities."""
    entities, relations = vectors
    distances = torch.cdist(entities[held_out[:, 0]] + relations[held_out[:, 1]], entities)
    ranks = (distances <= distances.gather(1, held_out[:, 2:])).sum(dim=1).float()
    return {"MRR": ranks.reciprocal().mean().item(), "hits@10": (ranks <= 10).float().mean().item()}


def main(build: Path = Path("build"), sample: int = 30_000, epochs: int = 20) -> None:
    """Speed is measured on all the build's triples, and link prediction on those of some SAMPLE typed verbs."""
    torch.set_num_threads(1)
    chosen, rng = build / "signatures.parquet", np.random.default_rng(0)
    typed = signatures.typed_verbs(chosen)
    found = embed.triples(pd.read_parquet(build / "triples.parquet"), typed, per_verb=10)[0]
    sizes = found[:, [0, 2]].max() + 1, found[:, 1].max() + 1
    # A part of an epoch is enough to time, as long as the model has its full size. SGD is PyKEEN's fastest optimizer.
    part = torch.from_numpy(rng.permutation(found)[: 2 * max(PYKEEN_BATCHES)])
    speeds = {
        f"PyKEEN, batch {batch}": pykeen(part[: batch * 2], sizes, 1, batch, "sgd")[0] for batch in PYKEEN_BATCHES
    }
    best, own = max(speeds.values()), ours(torch.from_numpy(found), sizes, 1)[0]
    print(pd.Series(speeds | {"ours": own}).round().to_string(), f"\nours is {own / best:.1f} times the best")
    small = rng.permutation(found[np.isin(found[:, 1], rng.permutation(len(typed))[:sample])])
    small[:, [0, 2]] = np.unique(small[:, [0, 2]], return_inverse=True)[1].reshape(-1, 2)
    small[:, 1] = np.unique(small[:, 1], return_inverse=True)[1]
    sizes = small[:, [0, 2]].max() + 1, small[:, 1].max() + 1
    held_out, train = torch.from_numpy(small[:HELD_OUT]), torch.from_numpy(small[HELD_OUT:])
    runs = {"ours": ours(train, sizes, epochs), "PyKEEN": pykeen(train, sizes, epochs, 8192, "adam")}
    rows = {name: {"triples/s": speed} | link_prediction(vectors, held_out) for name, (speed, vectors) in runs.items()}
    print(f"{len(train):,} triples, {epochs} epochs\n{pd.DataFrame(rows).T.round(3).to_string()}")


if __name__ == "__main__":
    steps.run(main)
