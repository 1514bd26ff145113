"""Cluster typed verbs into senses and senses into clusters, and write the table that the component reads."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import srsly

from spacy_verbpred.predicates.signatures import ANY
from spacy_verbpred.predicates.table import KIND
from spacy_verbpred.storage.table import Table

from .. import parsed, steps
from . import back_off, clusters, kernels, senses, signatures, views
from . import lexicon as lexicons
from . import recipe as recipes
from .matrices import unit
from .meanings import quantised
from .typed_views import TypedViews

LABEL_VERBS = 3
FROM_LEXICON = ("types", "nouns", "names", "transitive", "irregular")


class Build:
    """The earlier steps' outputs in the folder `build`, from which any recipe makes a table."""

    def __init__(self, build: Path, lexicon: Path) -> None:
        self.build, self.lexicon = build, lexicons.read(lexicon)
        self.typed = signatures.typed_verbs(build / "signatures.parquet")
        self.frames = kernels.frames(build / "kernels.json")
        self.describe = TypedViews(self.typed, self.lexicon, build / "transe.npy", build / "contexts.npz")

    def find_senses(self, recipe: recipes.Recipe, seed: int) -> senses.Senses:
        found = senses.find(self.describe, recipe, seed)
        return senses.led_by_whole_verbs(found, self.describe) if recipe.whole_verbs else found

    def table(self, found: senses.Senses, recipe: recipes.Recipe, seed: int) -> Table:
        described = views.describe(found, self.typed, self.frames, self.lexicon, recipe.cluster_views)
        vectors = views.combine(described, recipe.cluster_views, found)
        fine = clusters.find(found, vectors, self.lexicon, recipe, seed)
        # What a minor sense leaves uncertain, its verb fills in.
        vectors = unit(vectors[found.main] + (vectors - vectors[found.main]) * found.certainty[:, None] ** 0.5)
        coarse = clusters.coarse(fine, vectors, found.seen, recipe.coarse)
        frame = pd.DataFrame({"verb": found.verbs, "seen": found.seen})
        frame["listed"] = frame.verb.isin(self.describe.guesser.senses)  # the others are often typos
        numbers = frame.groupby("verb").seen.rank(method="first", ascending=False).astype(int)
        typed = self.typed.assign(sense=found.of_typed).query("sense >= 0")
        parts = {name: self.lexicon[name] for name in FROM_LEXICON} | back_off.rows(typed, frame, self.lexicon["types"])
        parts |= {
            "own_types": srsly.read_json(self.build / "kernels.json")["types"],
            "attested": sorted(set(frame.verb[frame.seen >= signatures.MIN_SEEN])),
            "senses": [f"{verb}.{number}" for verb, number in zip(found.verbs, numbers, strict=True)],
            "sense_counts": found.seen.astype(np.int32),
            "vectors": quantised(vectors),
            "clusters": fine.astype(np.int32),
            "labels": labels(frame, fine, vectors),
            "coarse": coarse.astype(np.int32),
            "coarse_labels": labels(frame, coarse[fine], vectors),
        }
        counts = {
            "predicates": int(typed.seen.sum()),
            "typed_verbs": int((typed.subject_type != ANY).sum()),
            "verbs": frame.verb.nunique(),
            "verbs_in_corpus": typed.verb.nunique(),
            "senses": len(frame),
            "clusters": len(parts["labels"]),
            "coarse_clusters": len(parts["coarse_labels"]),
            "types": len(parts["types"]),
        }
        earlier = {step: srsly.read_json(self.build / f"{step}.json") for step in ("transe", "contexts")}
        sources = parsed.sources(self.build / "parsed.json") + self.lexicon.card["sources"]
        return Table.build(
            parts, kind=KIND, sources=sources, settings=asdict(recipe) | earlier | {"seed": seed}, counts=counts
        )


def labels(found: pd.DataFrame, groups: np.ndarray, vectors: np.ndarray) -> list[str]:
    """Each group's most typical common verbs, and as many more as it takes to tell it from the groups before it."""
    names: dict[str, None] = {}
    for _, members in found.groupby(groups):
        top = members.seen.max()
        members = members[
            (members.seen == top) | members.listed & (members.seen >= min(top / 100, signatures.MIN_SEEN))
        ]
        weights = np.log(members.seen.to_numpy() + 1.5)
        typical = vectors[members.index] @ unit(weights @ vectors[members.index])
        verbs = members.verb.iloc[np.argsort(-weights * typical, kind="stable")]
        plain = verbs.str.partition(" ")[0]
        verbs = verbs[~plain.duplicated() & (~plain.isin(clusters.VULGAR) | (plain == plain.iloc[0]))].tolist()
        options = ["/".join(verbs[:length]) for length in range(LABEL_VERBS, LABEL_VERBS + 3)]
        names[next(name for name in [*options, f"{options[0]}#{len(names)}"] if name not in names)] = None
    return list(names)


def main(build: Path, lexicon: Path, out: Path, recipe: str = "default", seed: int = 0) -> None:
    """RECIPE is `default`, `paper`, or a YAML file with your changes to the default."""
    chosen, inputs = recipes.read(recipe), Build(build, lexicon)
    table = inputs.table(inputs.find_senses(chosen, seed), chosen, seed)
    table.write(out)
    print(out, table.card["counts"])


if __name__ == "__main__":
    steps.run(main)
