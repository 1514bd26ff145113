import csv
import json

import pytest

from spacy_verbpred.cli import app
from spacy_verbpred.cli.annotating import texts

POSTS = [
    ["id", "text", "label"],
    ["007", "The team beat the champions, and the coach spilled the beans.", "très bien"],
    ["008", "", "0.50"],
    ["009", "She didn't call José.\nHe left. Into the pot!", "-3"],
]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, which keeps its pipeline loaded, and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: app(list(map(str, arguments)), standalone_mode=False)


@pytest.fixture
def table(tmp_path):
    def save(rows=POSTS, name="posts.csv", encoding="utf-8", above="", **dialect):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            file.write(above)
            csv.writer(file, **dialect).writerows(rows)
        return tmp_path / name

    return save


@pytest.fixture
def annotate(cli, tmp_path):
    """Annotates a file, and returns the lines of its JSONL."""

    def run(file, *options):
        cli("annotate", file, "-o", "out.jsonl", *options)
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    return run


@pytest.fixture
def small_shards(monkeypatch):
    """A shard for each row."""
    monkeypatch.setattr(texts, "SHARD_CHARACTERS", 1)
