"""Users' values, in formats that lack their types."""

import json
import math
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import Any

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # what is left of an emoji in a post that was cut short
_HOLDERS = [({"bool"}, bool), ({"int", "long"}, int), ({"int", "float"}, float)]


def as_json(value: Any) -> Any:
    if type(value).__module__ == "numpy":
        return as_json(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, dict):
        return {as_text(key): as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(inner) for inner in value]
    return b64encode(value).decode() if isinstance(value, bytes) else _HALF_CHARACTER.sub("\ufffd", str(value))


def as_text(value: Any) -> str:
    value = as_json(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def free_name(name: str, taken: Container[str]) -> str:
    """The user's columns keep their names, so ours give way."""
    return free_name(f"verbpred_{name}", taken) if name in taken else name


def column_types(rows: Iterable[Mapping[str, Any]]) -> dict[str, type]:
    """For each column with a value, the type that holds all its values exactly. Any other mixture is text."""
    kinds = defaultdict(set)
    for row in rows:
        for name, value in row.items():
            if (value := as_json(value)) is not None:
                kinds[name].add(_kind(value))
    return {name: next((to for held, to in _HOLDERS if found <= held), str) for name, found in kinds.items()}


def _kind(value: Any) -> str:
    """A float can't hold a "long" integer exactly, nor 64 bits a "huge" one."""
    bits = value.bit_length() if isinstance(value, int) else 0
    return "huge" if bits > 63 else "long" if bits > 53 else type(value).__name__
