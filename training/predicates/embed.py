"""Embed typed verbs as translations from their subjects to their objects."""

from pathlib import Path

import numpy as np
import pandas as pd
import torch
from tqdm import trange

from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.predicates.signatures import ABSENT, written

from .. import steps
from ..cache import code_checksum
from . import signatures
from .transe import TransE
from .triples import commonest

SAVE_EVERY = 20


def main(
    counted: Path, chosen: Path, out: Path, dimensions: int = 300, epochs: int = 100, per_verb: int = 10, seed: int = 0
) -> None:
    """Write `typed_verbs` and their `vectors`, from the PER_VERB commonest triples of each; zeros where it has none."""
    typed = signatures.typed_verbs(chosen)
    found, intransitives = triples(pd.read_parquet(counted), typed, per_verb)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    data = torch.from_numpy(found).to(device)
    generator = torch.Generator(device).manual_seed(seed)
    entities = int(found[:, [0, 2]].max(initial=0)) + 1
    model = TransE(entities, max(len(typed), int(found[:, 1].max(initial=0)) + 1), dimensions, generator)
    checkpoint = out.with_name(
        f"transe-{steps.checksum(counted, dimensions, per_verb, seed, device, epochs, code_checksum(main))}.pt"
    )
    done = 0
    if checkpoint.exists():
        model.rows[:], state, done = torch.load(checkpoint, weights_only=True)
        generator.set_state(state)
    progress = trange(done, epochs, desc=f"TransE, {len(found):,} triples on {device}", initial=done, total=epochs)
    for epoch in progress:
        progress.set_postfix(loss=model.epoch(data, epoch / epochs))
        if (epoch + 1) % SAVE_EVERY == 0 and epoch + 1 < epochs:
            with replacing(checkpoint) as scratch:
                torch.save([model.rows, generator.get_state(), epoch + 1], scratch)
    vectors = model.relations[: len(typed)].cpu().numpy().astype(np.float16)
    vectors[np.setdiff1d(typed.index, found[:, 1])] = 0
    vectors[intransitives] = model.entities[: len(intransitives)].cpu().numpy()
    with replacing(out) as scratch:
        names = [written(*row) for row in typed[signatures.KEY].itertuples(index=False)]
        np.savez_compressed(scratch, typed_verbs=names, vectors=vectors)
    settings = {"dimensions": dimensions, "epochs": epochs, "per_verb": per_verb, "triples": len(found)}
    steps.write_json(out.with_suffix(".json"), settings)
    checkpoint.unlink(missing_ok=True)


def triples(counts: pd.DataFrame, typed: pd.DataFrame, per_verb: int) -> tuple[np.ndarray, np.ndarray]:
    """(head, relation, tail) rows, and the typed intransitives, which are the first entities.

    A typed verb with an object is a relation from subject to object. One without is an entity, from which
    prepositions, numbered after the typed verbs, lead to their objects.
    """
    with_object = counts.join(typed[signatures.KEY], on="typed").query("object != ''")
    transitive = _commonest(with_object, ["subject", "object"], per_verb)
    bare = typed[typed.object_type == ABSENT].reset_index()[["verb", "subject_type", "typed"]]
    oblique = with_object[(with_object.preposition != "") & ~with_object.transitive].drop(columns="typed")
    intransitive = _commonest(oblique.merge(bare, on=["verb", "subject_type"]), ["preposition", "object"], per_verb)
    heads, intransitives = pd.factorize(intransitive.typed)
    words = [transitive.subject, transitive.object, intransitive.object]
    nouns = pd.factorize(pd.concat([column.astype(str) for column in words]))[0] + len(intransitives)
    subjects, objects, places = np.split(nouns, [len(transitive), 2 * len(transitive)])
    prepositions = pd.factorize(intransitive.preposition)[0] + len(typed)
    rows = [np.column_stack([subjects, transitive.typed, objects]), np.column_stack([heads, prepositions, places])]
    return np.concatenate(rows).astype(np.int64), intransitives.to_numpy()


def _commonest(counts: pd.DataFrame, columns: list[str], limit: int) -> pd.DataFrame:
    return commonest(counts.groupby(["typed", *columns], as_index=False).seen.sum(), "typed", limit)


if __name__ == "__main__":
    steps.run(main)
