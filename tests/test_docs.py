"""Each page's Python blocks run in order, and print what the text block after them shows."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\s*^```text\n(.*?)^```)?", re.DOTALL | re.MULTILINE)


def lines(text):
    return [line.rstrip() for line in text.strip().splitlines()]


def pages_with_examples():
    for page in PAGES:
        text = page.read_text("utf-8")
        if "```python" in text:
            marks = [pytest.mark.downloads("distilbert/distilgpt2")] if "import surprisal" in text else []
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_examples(page, tmp_path, monkeypatch, capsys):
    for file in ROOT.glob("tests/walkthroughs/*"):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for code, shown in EXAMPLE.findall(page.read_text("utf-8")):
        if not code.startswith("# not run:"):
            exec(compile(code, page.name, "exec"), namespace)
            printed = capsys.readouterr().out
            assert not shown or lines(printed) == lines(shown), code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
