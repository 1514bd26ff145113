"""From the shared options to a finished run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from ..files.writing.format import Format
from .annotating.job import STANDARD, run
from .annotating.settings import Settings
from .annotating.texts import Source, Spool


def run_with(options: dict[str, Any], make_format: Callable[[Spool], Format]) -> None:
    """`options` are the command's parameters, with paths and choices as they were typed."""
    file, output = (Path(options[name]).expanduser() for name in ("file", "output"))
    source = Source(
        file,
        extension=(options["input_format"] or "").lower().lstrip(".") or None,
        **{name: options[name] for name in ("column", "script_column", "encoding", "sheet", "split")},
    )
    # A cluster's workers have another working folder.
    paths: dict[str, Any] = {name: _absolute(options[name]) for name in ("scripts", "table")}
    model = options["model"]
    settings = Settings(
        model=str(Path(model).resolve()) if Path(model, "config.cfg").exists() else model,
        **{name: options[name] for name in ("social", "script", "idiom_method", "lm")},
        **paths,
    )
    texts = run(
        source, settings, make_format, output, **{name: options[name] for name in ("jobs", "scheduler", "quiet")}
    )
    if output != STANDARD and not options["quiet"]:
        typer.echo(f"Wrote {output}, from {texts:,} text{'s' * (texts != 1)}.", err=True)


def _absolute(path: str | None) -> str | None:
    return str(Path(path).expanduser().resolve()) if path else None
