"""Users' values, in formats that lack their types."""

import json
import math
import re
from base64 import b64encode
from typing import Any

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # what is left of an emoji in a post that was cut short


def as_json(value: Any) -> Any:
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
