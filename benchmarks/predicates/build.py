"""The processor time and peak memory of each step that builds the table of predicates. Not for Windows.

python -m benchmarks.predicates.build --corpus PATH
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from weasel.util import load_project_config

from training import steps

ROOT = Path(__file__).parents[2]
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def cost(command: str) -> tuple[float, float]:
    """Seconds and gigabytes."""
    _, *arguments = shlex.split(command)
    process = subprocess.Popen([sys.executable, *arguments], cwd=ROOT, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed; run it by itself to see why: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES / 1e9


def main(corpus: Path = Path("build/starter"), epochs: int = 100) -> None:
    with tempfile.TemporaryDirectory() as build:
        settings = {"vars.corpus": str(corpus), "vars.build": build, "vars.epochs": epochs}
        project = load_project_config(ROOT, overrides=settings)
        scripts = {command["name"]: command["script"] for command in project["commands"]}
        for step in project["workflows"]["verbs"]:
            seconds, gigabytes = cost(*scripts[step])
            print(f"{step:<12}{seconds:>7.0f} s{gigabytes:>7.2f} GB", flush=True)


if __name__ == "__main__":
    steps.run(main)
