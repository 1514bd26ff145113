"""What every step shares: a command line, and outputs that are made once."""

import hashlib
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import srsly
import typer

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.atomic import replacing


def run(main: Callable[..., None]) -> None:
    """Run a step from the command line, and report bad input without a traceback."""
    if main.__module__ == "__main__" and (spec := sys.modules["__main__"].__spec__):
        # Workers get the functions of `__main__` as bare code, without the file that the cache is keyed on.
        main = getattr(import_module(spec.name), main.__name__)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    try:
        app(list(map(unquoted, sys.argv[1:])))
    except InputError as error:
        sys.exit(f"Error: {error}")


def unquoted(argument: str) -> str:
    """On Windows, `spacy project run` hands on the quotes of project.yml."""
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == '"' else argument


def checksum(*inputs: object) -> str:
    """A name for work done on these files and settings, so that a resumed step reuses only what still holds."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            with item.open("rb") as file:
                for block in iter(lambda: file.read(1 << 20), b""):  # noqa: B023
                    digest.update(block)
        else:
            digest.update(repr(item).encode())
    return digest.hexdigest()[:16]


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as scratch:
        srsly.write_json(scratch, value)


def labelled(data: Path, name: str) -> Path:
    """A file of outside data, which no workflow can fetch for the user."""
    if not (data / name).exists():
        raise InputError(
            f"{data / name} is missing. assets/README.md says where to get it; set its folder with --vars.data."
        )
    return data / name
