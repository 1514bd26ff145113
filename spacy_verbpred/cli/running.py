"""From the shared options to a finished run."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..files.reading.reading import log
from .annotating.job import Format, run
from .annotating.settings import COMPONENTS, Settings
from .annotating.texts import Source, Spool
from .annotating.workplace import STANDARD


def run_with(
    options: dict[str, Any],
    make_format: Callable[[Spool], Format],
    *,
    components: Sequence[str] = COMPONENTS,
    reuse: bool = False,
) -> None:
    """`options` are a command's parameters as they were typed: `file`, `output`, and any of the shared ones."""

    def given(*names: str) -> dict[str, Any]:
        return {name: options[name] for name in names if options.get(name) is not None}

    if options.get("quiet"):
        log.setLevel(logging.WARNING)
    file, output = (Path(options[name]).expanduser() for name in ("file", "output"))
    reading = given("column", "encoding", "sheet", "split", "header_line", "quotes")
    reading["extension"] = (options.get("input_format") or "").lower().lstrip(".")
    columns = given("script_column", "story_column", "conversation_column", "story_from_previous_row")
    chosen = given("model", "social", "script", "scripts", "table", "method", "idiom_method", "lm")
    for name in ("scripts", "table", "model"):  # a cluster's workers have another working folder
        if name in chosen and (name != "model" or Path(chosen[name], "config.cfg").expanduser().exists()):
            chosen[name] = str(Path(chosen[name]).expanduser().resolve())
    settings = Settings(**chosen, components=tuple(components), whole=output.suffix.lower() == ".spacy", reuse=reuse)
    run(Source(file, reading, **columns), settings, make_format, output, **given("jobs", "scheduler", "quiet"))
    if output != STANDARD:
        log.info("Wrote %s.", output)
