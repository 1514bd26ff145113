"""The speed of `annotate` in two processes against one, by the clock. It needs two idle cores."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from training.steps import run

from .commands import ANNOTATE, python, save, tweets

ARITHMETIC = "import numpy; a = numpy.ones((300, 300), 'f')\nfor _ in range(1500): a @ a; sum(range(20_000))"


def main(data: Path = Path("data"), rows: int = 27_000) -> None:
    with TemporaryDirectory() as folder:
        texts = tweets(data, rows)
        source, outputs = save(texts, Path(folder, "in.csv")), [Path(folder, f"{jobs}.jsonl") for jobs in (1, 2)]
        one, two = (python(*ANNOTATE, source, "-o", out, "--jobs", out.stem).wall for out in outputs)
        print(f"{len(texts):,} tweets: {one:.1f} s in one process, {two:.1f} s in two: {one / two:.2f} times the speed")
        print(f"The outputs are {'identical' if len({out.read_bytes() for out in outputs}) == 1 else 'DIFFERENT'}.")
        start = python(*ANNOTATE, save(texts[:1], source), "-o", outputs[0]).wall
        print(f"Less the start that both have ({start:.1f} s): {(one - start) / (two - start):.2f} times")
    # Two virtual cores may be two threads of one.
    alone = python("-c", ARITHMETIC).wall
    with ThreadPoolExecutor() as threads:
        together = max(cost.wall for cost in threads.map(python, ["-c"] * 2, [ARITHMETIC] * 2))
    print(f"Two unrelated processes of plain arithmetic on this machine: {2 * alone / together:.2f} times")


if __name__ == "__main__":
    run(main)
