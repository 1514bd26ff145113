"""The training loop, which goes on from its last checkpoint."""

import os
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

import torch
from transformers import AutoTokenizer

from spacy_verbpred.encoder.lexicon import Lexicon
from spacy_verbpred.files.atomic import replacing

from . import glosses, passages
from .batches import Batcher, Names
from .losses import WEIGHTS, Tasks
from .network import SENSE, Meanings, Network, Sizes
from .sources import Source

BODY_RATE, HEAD_RATE = 2e-4, 1.5e-3
WARM_UP, COOL_DOWN = 0.02, 0.55  # shares of the run
CHECKPOINT_STEPS = 250
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256")  # or the cache grows to gigabytes


def vocabulary(pretrained: str) -> list[str]:
    numbers = AutoTokenizer.from_pretrained(pretrained).get_vocab()
    return sorted(numbers, key=numbers.__getitem__)


def names_in(sources: Mapping[str, Source], parts: Mapping[str, Any]) -> Names:
    words = [word for source in sources.values() for document in source.documents for word in document if word.tag]
    return Names(
        sorted({w.tag for w in words} | {"X XX"}),
        sorted({w.relation for w in words} - {""} | {"dep"}),
        list(parts["types"]),
    )


def untrained(pretrained: str, parts: Mapping[str, Any], names: Names, folder: Path) -> Tasks:
    vectors, directions = glosses.vectors(parts["synsets"], pretrained, SENSE, folder)
    entries = Lexicon(parts).entries
    ranks = torch.tensor([rank for meanings in entries.values() for rank in range(1, len(meanings) + 1)])
    of_phrase = torch.tensor([" " in entry for entry, meanings in entries.items() for _ in meanings])
    synsets = torch.tensor(parts["meaning_synsets"]).long()
    meanings = Meanings(vectors, glosses.traits(parts["synsets"]), synsets, ranks, of_phrase)
    network = Network(pretrained, Sizes(*map(len, vars(names).values())))
    network.sense.weight.data.copy_(directions)  # so that a verb starts out nearest to the gloss that it resembles
    return Tasks(network, meanings, parts["type_priors"])


def fit(tasks: Tasks, batcher: Batcher, sources: dict[str, Source], steps: int, checkpoint: Path, seed: int) -> None:
    body = [weights for weights in tasks.network.body.parameters() if weights.requires_grad]
    heads = [weights for name, weights in tasks.named_parameters() if ".body." not in name]
    optimizer = torch.optim.AdamW(
        [{"params": body}, {"params": heads}], betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        tasks.load_state_dict(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
        print(f"Going on after step {done}.")
    torch.manual_seed(seed + done)
    tasks.train()
    batches = batcher(passages.mixed(sources, Random(seed + done)))
    losses: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    started = time.monotonic()
    for step, batch in zip(range(done + 1, steps + 1), batches, strict=False):
        share = min(step / steps / WARM_UP, 1, (steps + 1 - step) / steps / COOL_DOWN)
        for group, rate in zip(optimizer.param_groups, (BODY_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * share
        by_task = tasks(batch)
        (torch.stack([WEIGHTS[task] * loss for task, loss in by_task.items()]).sum() / batch.words).backward()
        torch.nn.utils.clip_grad_norm_(body + heads, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.update({task: loss.item() for task, loss in by_task.items()})
        labels.update({task: len(found) for task, found in batch.labels.items()})
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            with replacing(checkpoint) as scratch:
                torch.save({"weights": tasks.state_dict(), "optimizer": optimizer.state_dict(), "step": step}, scratch)
            means = ", ".join(f"{task} {losses[task] / labels[task]:.3f}" for task in sorted(losses))
            print(f"Step {step} of {steps}, {time.monotonic() - started:.0f} s: {means}", flush=True)
            losses.clear()
            labels.clear()
