import pytest


@pytest.mark.parametrize(
    ("text", "verb", "happened"),
    [
        ("It stopped working after a week.", "work", False),
        ("My father quit smoking cigars in May.", "smoke", False),
        ("Talks ended after the company threatened to close two plants.", "close", False),
        ("Last year they vowed to rebuild the school.", "rebuild", False),
        ("She never stopped loving him.", "love", True),
        ("We stopped to buy petrol, and then drove on.", "drive", True),
        ("He kept working after a week.", "work", True),
    ],
)
def test_what_is_stopped_or_only_intended_has_not_happened(encoder_nlp, text, verb, happened):
    assert {p.p_happened > 0.5 for p in encoder_nlp(text)._.predicates if p.lemma == verb} == {happened}
