"""The CPU time of `annotate` against an earlier release's, from a checkout of that release."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from training.steps import run

from ..timing import show
from ..whole.texts import texts
from .commands import save

OUTPUTS = ["out.jsonl", "out.csv --per predicate"]
# The first run loads the pipeline, which a large file wouldn't notice. Each later line of input is one timed run.
TIMER = """
import sys, time
from spacy_verbpred.cli import app
for line in sys.stdin:
    start = time.process_time()
    app(["annotate", "--quiet", *line.rstrip().split("\\t")], standalone_mode=False)
    print(time.process_time() - start, flush=True)
"""


def main(earlier: Path, parsed: Path, data: Path = Path("data"), words: int = 8_000, repeats: int = 3) -> None:
    """EARLIER is the folder of the other checkout. The two take turns, and each one's best time counts."""
    pipes = subprocess.PIPE
    with (
        TemporaryDirectory() as name,
        subprocess.Popen([sys.executable, "-c", TIMER], cwd=earlier, stdin=pipes, stdout=pipes, text=True) as old,
        subprocess.Popen([sys.executable, "-c", TIMER], stdin=pipes, stdout=pipes, text=True) as new,
    ):
        folder = Path(name)
        first = save(["They broke the ice. Into the pot!"], folder / "first.csv")
        before, now = (_seconds(timer, first, OUTPUTS[0]) for timer in (old, new))
        table = {"the first text": {OUTPUTS[0]: f"{now / before:.2f}× ({now:.1f} s)"}}
        for kind, some in texts(parsed, data, words).items():
            source, table[kind] = save(some, folder / "in.csv"), {}
            for output in OUTPUTS:
                turns = [[_seconds(timer, source, output) for timer in (old, new)] for _ in range(repeats)]
                before, now = map(min, zip(*turns, strict=True))
                table[kind][output] = f"{now / before:.2f}× ({words / now:,.0f} words/s)"
    show(table)


def _seconds(timer: "subprocess.Popen[str]", source: Path, output: str) -> float:
    assert timer.stdin and timer.stdout
    name, *options = output.split()
    print(source, "-o", source.with_name(name), *options, sep="\t", file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


if __name__ == "__main__":
    run(main)
