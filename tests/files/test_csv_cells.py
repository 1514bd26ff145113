import pytest

from spacy_verbpred.files.csv_cells import guarded, unguarded


@pytest.mark.parametrize(
    ("text", "written"), [("@alice", "'@alice"), ("=A1", "'=A1"), ("-2.5", "-2.5"), ("'tis", "'tis")]
)
def test_only_a_formula_is_guarded_and_it_comes_back(text, written):
    assert (guarded(text), unguarded(written)) == (written, text)
