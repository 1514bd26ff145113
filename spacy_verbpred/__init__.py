"""Verb predicates, idioms and surprisal for spaCy."""

from importlib import import_module
from typing import Any

# Imported on first use, because spaCy loads this package in every program on the machine.
_HOMES = {
    "Catalogue": "predicates.catalogue",
    "Completion": "fragments.model",
    "Idiom": "idioms.idiom",
    "InputError": "errors",
    "PipelineError": "errors",
    "Predicate": "predicates.predicate",
    "ScriptModel": "fragments.script",
    "Scripts": "fragments.scripts",
    "TableError": "errors",
    "actor_graph": "agency.counting",
    "actors": "agency.counting",
    "add_social_text": "social.component",
    "build_scripts": "fragments.build",
    "message": "fragments.messages",
    "plot_actors": "agency.figure",
    "plot_cluster": "predicates.figures",
    "plot_senses": "predicates.figures",
    "render_clusters": "report.clusters",
    "render_report": "report.texts",
    "study": "studies.run",
    "surprisal": "fragments.items",
}
__all__ = [*_HOMES, "register"]


def register() -> None:
    """Make the attributes readable on stored Docs, in a program that adds no component."""
    from .fragments.component import FragmentSurprisal
    from .idioms.component import IdiomCohesion
    from .predicates.component import VerbPredicate
    from .social.component import Normaliser

    for component in (VerbPredicate, IdiomCohesion, FragmentSurprisal, Normaliser):
        component.register()


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
