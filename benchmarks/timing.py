"""What the speed benchmarks share."""

import time
from collections.abc import Callable, Mapping
from typing import Any


def seconds(work: Callable[..., object], *inputs: Any) -> float:
    """CPU time, which other programs on the machine disturb less than the clock."""
    start = time.process_time()
    work(*inputs)
    return time.process_time() - start


def show(rows: Mapping[str, Mapping[str, str]]) -> None:
    """Print a Markdown table."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print(f"| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(row.get(column, '') for column in columns)} |", flush=True)
