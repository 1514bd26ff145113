"""Every feature through every interface, beside its peers. docs/benchmarks.md has the figures and the method."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from threadpoolctl import threadpool_limits
from weasel.util import load_project_config

from spacy_verbpred.errors import InputError
from training.steps import run

from .timing import show
from .whole import components, peers
from .whole.earlier import PROJECT, against_revision
from .whole.start import start
from .whole.texts import BOOK, NEWS, texts, warm_up

USUAL = "textacy,transformers,components,social,earlier,processes,start,growth"


def main(
    manifest: Path = Path("build/parsed.json"),
    data: Path = Path("data"),
    words: int = 20_000,
    only: str = USUAL,
    earlier: str = "6ecd822",
) -> None:
    """WORDS is the size of each kind of text. ONLY names sections, with commas between them, or is "all"."""
    kinds = cache(lambda: texts(manifest, data, words))
    sections: dict[str, Callable[[], object]] = {
        "textacy": lambda: peers.against_textacy(kinds(), warm_up(data)),
        "transformers": lambda: peers.against_transformers(kinds(), warm_up(data)),
        "components": lambda: components.shares(kinds(), warm_up(data)),
        "social": lambda: components.social(kinds()),
        "earlier": lambda: against_revision(kinds(), earlier),
        "processes": lambda: _module("cli.processes", "--data", data),
        "start": start,
        "growth": lambda: components.growth(kinds()),
        "cli": lambda: _module("cli.rates", manifest, "--data", data, "--words", words // 3),
        "build": lambda: build([*kinds()[NEWS], *kinds()[BOOK]]),
        "idiomatch": lambda: _beside("idiomatch", "idioms.speed", "--manifest", manifest, "--data", data),
        "minicons": lambda: _beside("minicons", "fragments.lm", "--data", data, "--no-check"),
        "pykeen": lambda: _beside("pykeen", "predicates.transe", "--build", manifest.parent),
        "lme4": lambda: _module("fragments.lme4", "--data", data, "--rscript", shutil.which("Rscript") or ""),
    }
    chosen = list(sections) if only == "all" else only.replace(",", " ").split()
    if not set(chosen) <= set(sections):
        raise InputError(f"--only {only}: choose among {', '.join(sections)}.")
    os.environ["OMP_NUM_THREADS"] = "1"
    print(machine())
    with threadpool_limits(1):
        for name in chosen:
            print(f"\n## {name}\n", flush=True)
            sections[name]()


def machine() -> str:
    """Linux alone says whether the processor has VNNI, the instructions that make the encoder's integer sums fast."""
    described = Path("/proc/cpuinfo")
    if not described.exists():
        return platform.processor()
    text = described.read_text()
    names = re.findall(r"model name\s*: (.*)", text) or [platform.machine()]
    return f"{names[0]}, {os.cpu_count()} cores, {'with' if 'vnni' in text else 'without'} VNNI"


def build(corpus: list[str]) -> None:
    """Each step of the workflow `all`, in a folder of its own."""
    rows = {}
    with TemporaryDirectory() as folder:
        source = Path(folder, "corpus.jsonl")
        srsly.write_jsonl(source, ({"text": text} for text in corpus))
        project = load_project_config(PROJECT, overrides={"vars.build": folder, "vars.corpus": str(source)})
        scripts = {command["name"]: command["script"] for command in project["commands"]}
        for step in project["workflows"]["all"]:
            before = sum(os.times()[2:4])
            for _, *arguments in map(shlex.split, scripts[step]):
                subprocess.run([sys.executable, *arguments], cwd=PROJECT, check=True, stdout=subprocess.DEVNULL)
            rows[step] = {"CPU seconds": f"{sum(os.times()[2:4]) - before:.0f}"}
    show(rows)


def _beside(peer: str, module: str, *arguments: object) -> None:
    if find_spec(peer):
        _module(module, *arguments)
    else:
        print(f"Skipped, because {peer} isn't installed. docs/benchmarks.md says how to add it.")


def _module(name: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)], check=True)


if __name__ == "__main__":
    run(main)
