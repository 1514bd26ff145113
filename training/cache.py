"""Work that is done once: a file named after its inputs and after the code that makes it."""

import ast
import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import spacy_verbpred
from spacy_verbpred.files.atomic import replacing

from .steps import checksum

HOMES = {"spacy_verbpred": Path(spacy_verbpred.__file__).parent, "training": Path(__file__).parent}


def cached(folder: Path, suffix: str, write: Callable[[Path], object], *inputs: object, code: Any = None) -> Path:
    """The file that `write` makes from `inputs`, made now unless an earlier run did.

    It is made again after a change to the module of `code`, by default of `write`, or to any of ours that it imports.
    """
    path = folder / f"{checksum(*inputs, code_checksum(code or write))}{suffix}"
    if not path.exists():
        with replacing(path) as scratch:
            write(scratch)
    return path


def code_checksum(code: Any) -> str:
    """Of a module, or of a function's or class's, with all of ours that it imports. Comments and layout don't count."""
    return _checksum_with_imports(Path(inspect.getfile(code)))


@cache
def _checksum_with_imports(first: Path) -> str:
    trees: dict[Path, ast.Module] = {}
    waiting = [first]
    while waiting:
        file = waiting.pop()
        if file not in trees:
            trees[file] = ast.parse(file.read_bytes())
            waiting += _imported(file, trees[file])
    return hashlib.sha256("".join(sorted(map(ast.dump, trees.values()))).encode()).hexdigest()


def _imported(file: Path, tree: ast.Module) -> Iterator[Path]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.ImportFrom):
            continue
        parts = node.module.split(".") if node.module else []
        home = file.parents[node.level - 1] if node.level else HOMES.get(parts.pop(0))
        if home is None:
            continue
        source = home.joinpath(*parts)
        # An imported name may be a module itself.
        for module in (source, *(source / alias.name for alias in node.names)):
            yield from filter(Path.is_file, [module.with_suffix(".py"), module / "__init__.py"])
