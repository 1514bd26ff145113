"""The peak memory of `annotate` on ten thousand rows and on ten times that. Each row brings a new word."""

from pathlib import Path
from tempfile import TemporaryDirectory

from training.steps import run

from .commands import ANNOTATE, python, save


def main(rows: int = 10_000, output: str = "out.jsonl") -> None:
    with TemporaryDirectory() as folder:
        for count in (rows, 10 * rows):
            source = save((f"I thanked user{number}" for number in range(count)), Path(folder, "in.csv"))
            print(f"{count:,} rows: {python(*ANNOTATE, source, '-o', Path(folder, output)).megabytes:.0f} MB")


if __name__ == "__main__":
    run(main)
