"""Verb predicates, idioms and surprisal for spaCy."""

from importlib import import_module
from typing import Any

# Imported on first use, because spaCy loads this package in every program on the machine.
_HOMES = {
    "Idiom": "idioms.idiom",
    "PipelineError": "errors",
    "TableError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
