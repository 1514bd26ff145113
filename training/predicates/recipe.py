"""The settings of the two clustering steps."""

from dataclasses import dataclass
from pathlib import Path

import srsly

from spacy_verbpred.errors import InputError

from .labelled import ASSETS

CORPUS_VIEWS = {"context", "translation"}  # those that typed verbs have too
VIEWS = CORPUS_VIEWS | {"kind", "family", "gloss", "words", "wordnet", "verbnet", "predicted", "profile", "frame"}
CHOICES = {"senses": ("listed", "induced"), "method": ("linkage", "spectral")}


@dataclass(frozen=True)
class Recipe:
    """assets/predicates/recipes.yml explains each setting."""

    senses: str
    by_preposition: bool
    sense_views: dict[str, float]
    sharpness: float
    distinct: float
    cluster_views: dict[str, float]
    method: str
    min_seen: int
    clusters: int
    coarse: int
    synonym: float
    antonym: float
    opposite: float

    @property
    def views(self) -> set[str]:
        return {name for views in (self.sense_views, self.cluster_views) for name, weight in views.items() if weight}


def read(name: str) -> Recipe:
    """A recipe of recipes.yml by its name, or the default one with the changes in a YAML file."""
    recipes = srsly.read_yaml(ASSETS / "recipes.yml")
    if name not in recipes and not Path(name).is_file():
        raise InputError(f"{name!r} is neither a YAML file nor one of the recipes: {', '.join(recipes)}.")
    settings = recipes["default"] | (recipes[name] if name in recipes else srsly.read_yaml(name))
    sense_views = {"context"} if settings["senses"] == "listed" else CORPUS_VIEWS
    unknown = {*settings} - {*recipes["default"]} | {*settings["cluster_views"]} - VIEWS
    if unknown := unknown | {*settings["sense_views"]} - sense_views:
        raise InputError(f"The recipe {name} has unknown settings or views: {', '.join(sorted(unknown))}.")
    for setting, choices in CHOICES.items():
        if settings[setting] not in choices:
            raise InputError(f"The recipe {name} has {setting}: {settings[setting]}. Choose {' or '.join(choices)}.")
    return Recipe(**settings)
