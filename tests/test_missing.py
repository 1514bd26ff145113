"""A missing extra or pipeline gets the command that installs it."""

import subprocess
import sys
from pathlib import Path

import pytest

from spacy_verbpred import PipelineError
from spacy_verbpred.storage.pipe import load_pipeline


@pytest.mark.parametrize(
    ("code", "last_line"),
    [
        (
            "import sys, runpy; sys.modules['nltk'] = None; runpy.run_module('training.starter')",
            'install ".[training]"',
        ),
        ("import training, absent", "No module named 'absent'"),
    ],
)
def test_a_build_step_names_its_extra(code, last_line):
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert result.returncode == 1 and result.stderr.strip().endswith(last_line)


def test_only_a_package_is_offered_for_download(tmp_path):
    with pytest.raises(PipelineError, match="python -m spacy download en_absent$"):
        load_pipeline("en_absent")
    with pytest.raises(PipelineError, match="saved pipeline's folder"):
        load_pipeline(str(tmp_path))
