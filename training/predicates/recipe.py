"""The settings of the two clustering steps."""

from dataclasses import dataclass, replace
from pathlib import Path

import srsly

from spacy_verbpred.errors import InputError

from .lexicon import ASSETS


@dataclass(frozen=True)
class Recipe:
    """assets/predicates/recipes.yml explains each setting."""

    by_preposition: bool
    sense_views: dict[str, float]
    sharpness: float
    distinct: float
    whole_verbs: bool
    leave_below: float
    cluster_views: dict[str, float]
    method: str
    clusters: int
    coarse: int
    synonym: float
    antonym: float

    def without(self, *views: str) -> "Recipe":
        kept = (
            {view: weight for view, weight in weights.items() if view not in views}
            for weights in (self.sense_views, self.cluster_views)
        )
        return replace(self, sense_views=next(kept), cluster_views=next(kept))


def read(name: str) -> Recipe:
    """A recipe of recipes.yml by its name, or the default one with the changes in a YAML file."""
    recipes = srsly.read_yaml(ASSETS / "recipes.yml")
    if name not in recipes and not Path(name).is_file():
        raise InputError(f"{name!r} is neither a YAML file nor one of the recipes: {', '.join(recipes)}.")
    settings = recipes["default"] | (recipes[name] if name in recipes else srsly.read_yaml(name))
    known = set(recipes["default"])
    views = {*recipes["default"]["cluster_views"], *recipes["paper"]["cluster_views"]}
    unknown = set(settings) - known | {*settings["sense_views"], *settings["cluster_views"]} - views
    if unknown:
        raise InputError(f"The recipe {name} has unknown settings or views: {', '.join(sorted(unknown))}.")
    if settings["method"] not in ("linkage", "spectral"):
        raise InputError(f"The recipe {name} has the method {settings['method']!r}. Choose linkage or spectral.")
    return Recipe(**settings)
