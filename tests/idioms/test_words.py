from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred.idioms.words import split


@given(st.lists(st.sampled_from([" ", "\n", "\t", "  ", "\u00a0", "-", " - "]), min_size=2, max_size=2), st.booleans())
def test_spacing_and_case_do_not_change_the_words(gaps, upper):
    text = f"Can’t{gaps[0]}break{gaps[1]}cliché"
    assert split(text.upper() if upper else text) == ("can", "not", "break", "cliche")
