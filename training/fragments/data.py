"""The public data behind the shipped scripts and the benchmarks."""

from pathlib import Path
from typing import Any

import srsly

from ..steps import labelled


def read(data: Path, name: str) -> list[Any]:
    return list(srsly.read_gzip_jsonl(labelled(data, f"fragments/{name}.jsonl.gz")))
