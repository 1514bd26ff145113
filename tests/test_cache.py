"""The build's cache follows its inputs and its code."""

import runpy

import pytest

from training import cache

STEP = "from .helpers.words import WORD\n\ndef write(path):\n    path.write_text('made')\n"


@pytest.fixture
def made(tmp_path):
    """The cached file of a step that imports one module, which imports another."""
    (tmp_path / "helpers").mkdir()
    (tmp_path / "step.py").write_text(f"if False:\n    {STEP}")
    (tmp_path / "helpers/words.py").write_text("from .. import deep\nWORD = deep.WORD")
    for name in ("deep.py", "unused.py", "input.txt"):
        (tmp_path / name).write_text("WORD = 1")

    def run():
        cache._checksum_with_imports.cache_clear()
        write = runpy.run_path(str(tmp_path / "step.py"))["write"]
        return cache.cached(tmp_path / "cache", ".txt", write, tmp_path / "input.txt")

    return run


@pytest.mark.parametrize(
    ("file", "text", "again"),
    [
        ("input.txt", "WORD = 2", True),
        ("deep.py", "WORD = 2", True),
        ("deep.py", "WORD = 1  # a comment", False),
        ("unused.py", "WORD = 2", False),
    ],
)
def test_work_is_redone_only_after_a_change_that_matters(made, tmp_path, file, text, again):
    made().write_text("kept")
    (tmp_path / file).write_text(text)
    assert made().read_text() == ("made" if again else "kept")


def test_interrupted_work_leaves_nothing(tmp_path):
    def write(path):
        path.write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached(tmp_path, ".txt", write)
    assert not list(tmp_path.iterdir())
