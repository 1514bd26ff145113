"""Find the corpus's senses, cluster them, and write the table that the component reads."""

from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import srsly
from sklearn.preprocessing import normalize

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.errors import InputError
from spacy_verbpred.predicates.signatures import ANY
from spacy_verbpred.predicates.table import KIND
from spacy_verbpred.storage.table import Table

from .. import parsed, steps
from . import arguments, back_off, clusters, contexts, senses, signatures, views
from . import lexicon as lexicons
from . import recipe as recipes
from .inventory import Inventory
from .labels import labels
from .matrices import largest, one_hot, quantised

FROM_LEXICON = ("types", "nouns", "names", "transitive")
FRAMENET = {"source": "FrameNet 1.7", "by": "the International Computer Science Institute", "licence": "CC BY 3.0"}


class Build:
    """The senses that a recipe finds in the earlier steps' outputs, and all that describes them."""

    def __init__(self, folder: Path, lexicon: Path, recipe: recipes.Recipe, seed: int = 0) -> None:
        self.folder, self.recipe, self.seed = folder, recipe, seed
        self.inventory = Inventory(lexicons.read(lexicon))
        self.typed = signatures.typed_verbs(folder / "signatures.parquet")

    @cached_property
    def senses(self) -> senses.Senses:
        typed, inventory, recipe = self.typed, self.inventory, self.recipe
        vectors = {}
        if "translation" in recipe.views:
            vectors["translation"] = np.load(self.folder / "transe.npz")["vectors"].astype(np.float32)
        if "context" in recipe.views:
            uses = contexts.read(self.folder / "contexts.npz", len(inventory.verbs))
            if recipe.senses == "listed":
                found = senses.listed(typed, uses, inventory, recipe, self.seed)
                members = normalize(one_hot(found.of_typed, len(found.verbs)).T, "l1")
                found.views |= {name: members @ view for name, view in vectors.items()}
                return found
            vectors["context"] = uses.typed_vectors(typed, len(typed))
        return senses.induced(typed, vectors, inventory, recipe, self.seed)

    @cached_property
    def views(self) -> dict[str, np.ndarray]:
        if self.recipe.views <= recipes.CORPUS_VIEWS:
            return self.senses.views
        return views.describe(self.senses, self.typed, self.inventory)

    @cached_property
    def relations(self) -> clusters.Relations:
        return clusters.relations(self.senses, self.inventory)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each sense, with what its name and its cluster's label depend on."""
        found, inventory = self.senses, self.inventory
        frame = pd.DataFrame({"verb": found.verbs, "seen": found.seen, "prior": 0.0, "kind": -1})
        if found.of_meaning is not None:
            listed = pd.DataFrame({"prior": inventory.shares, "kind": inventory.labels}).groupby(found.of_meaning)
            frame.update(listed.agg({"prior": "sum", "kind": "max"}))
        frame["weight"] = frame.seen + frame.prior
        frame["share"] = frame.weight / frame.groupby("verb").weight.transform("sum")
        frame["number"] = frame.groupby("verb").weight.rank(method="first", ascending=False).astype(int)
        frame["labelled"] = frame.kind >= 0
        frame["namesake"] = frame.labelled & (np.take(list(inventory.kinds), frame.kind) == frame.verb)
        return frame

    def cluster(self, recipe: recipes.Recipe) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each sense's vector and cluster, and each cluster's coarse cluster, by Algorithm 2's settings in `recipe`."""
        seen, vectors = self.senses.seen, views.combine(self.views, recipe.cluster_views)
        support = seen + recipe.min_seen * self.summary.labelled.to_numpy()
        fine = clusters.by_frequency(clusters.fine(vectors, support, self.relations, recipe, self.seed), seen)
        coarse = clusters.coarse(fine, vectors, seen, self.relations, recipe)
        return vectors, fine, clusters.by_frequency(coarse, np.bincount(fine, seen))

    def table(self, network: str = "") -> Table:
        """`network` is the file of the encoder that the table is for, by default the shipped one."""
        found, summary, lexicon = self.senses, self.summary, self.inventory.lexicon
        vectors, fine, coarse = self.cluster(self.recipe)
        vectors = views.reduced(vectors, found.seen)
        typed = self.typed.assign(sense=found.of_typed).query("sense >= 0")
        triples = pd.read_parquet(self.folder / "triples.parquet")
        parts = {name: lexicon[name] for name in FROM_LEXICON} | back_off.rows(typed, summary, lexicon["types"])
        parts |= arguments.typical(triples, self.typed, found.of_typed, len(summary)) | self._meanings(network)
        parts |= {
            "own_types": srsly.read_json(self.folder / "kernels.json")["types"],
            "attested": sorted(set(summary.verb[summary.seen >= signatures.MIN_SEEN])),
            "senses": (summary.verb + "." + summary.number.astype(str)).tolist(),
            "sense_counts": found.seen.round().astype(np.int32),
            "polarities": self.relations.polarities * np.int8(self.recipe.opposite > 0),
            "vectors": quantised(vectors),
            "clusters": fine.astype(np.int32),
            "labels": labels(summary, fine, vectors),
            "coarse": coarse.astype(np.int32),
            "coarse_labels": labels(summary, coarse[fine], vectors),
        }
        counts = {
            "predicates": int(typed.seen.sum()),
            "typed_verbs": int((typed.subject_type != ANY).sum()),
            "verbs": summary.verb.nunique(),
            "verbs_in_corpus": typed.verb.nunique(),
            "senses": len(summary),
            "clusters": len(parts["labels"]),
            "coarse_clusters": len(parts["coarse_labels"]),
            "types": len(parts["types"]),
        }
        return Table.build(parts, kind=KIND, sources=self._sources(), settings=self._settings(), counts=counts)

    def _meanings(self, network: str) -> dict[str, Any]:
        """The parts that lead from the encoder's meanings, and from synsets, to senses."""
        if self.senses.of_meaning is None:
            return {}
        encoder = Encoder.load(network or None)
        if encoder.meanings != self.inventory.names():
            raise InputError("The encoder and the verb lexicon list different meanings. Build both from WordNet 3.0.")
        # Of the senses that hold a synset, the one that is most about it, and that people know.
        listed = self.senses.of_meaning.max() + 1
        fit = (self.senses.meanings[:listed] @ self.inventory.in_synset).T.multiply(
            np.log(self.senses.seen[:listed] + 2)
        )
        return {
            "encoder": encoder.fingerprint,
            "meaning_senses": self.senses.of_meaning,
            "synsets": self.inventory.lexicon["synsets"],
            "synset_senses": largest(fit.tocsr()).astype(np.int32),
        }

    def _sources(self) -> list[dict[str, Any]]:
        recipe, sources = self.recipe, [*parsed.sources(self.folder / "parsed.json"), lexicons.WORDNET, lexicons.NELL]
        if recipe.senses == "listed" or recipe.opposite or recipe.views - recipes.CORPUS_VIEWS:
            sources += lexicons.DESCRIPTIONS
        return sources + [FRAMENET] * ("frame" in recipe.views)

    def _settings(self) -> dict[str, Any]:
        used = [
            step for view, step in [("translation", "transe"), ("context", "contexts")] if view in self.recipe.views
        ]
        earlier = {step: srsly.read_json(self.folder / f"{step}.json") for step in used}
        return asdict(self.recipe) | earlier | {"seed": self.seed}


def main(build: Path, lexicon: Path, out: Path, recipe: str = "default", network: str = "", seed: int = 0) -> None:
    """RECIPE is `default`, `paper`, or a YAML file with your changes to the default. NETWORK is an encoder's file."""
    table = Build(build, lexicon, recipes.read(recipe), seed).table(network)
    table.write(out)
    print(out, table.card["counts"])


if __name__ == "__main__":
    steps.run(main)
