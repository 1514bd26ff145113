"""Verb predicates, idioms and surprisal for spaCy."""

from importlib import import_module
from typing import Any

# Imported on first use, because spaCy loads this package in every program on the machine.
_HOMES = {
    "PipelineError": "errors",
    "TableError": "errors",
    "Catalogue": "predicates.catalogue",
    "InputError": "errors",
    "plot_cluster": "predicates.figures",
    "plot_senses": "predicates.figures",
    "Predicate": "predicates.predicate",
    "add_social_text": "social.component",
    "Completion": "fragments.model",
    "ScriptModel": "fragments.script",
    "Scripts": "fragments.scripts",
    "build_scripts": "fragments.build",
    "message": "fragments.messages",
    "study": "fragments.study.run",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
