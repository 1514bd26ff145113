import pytest


@pytest.mark.parametrize(
    ("text", "verb", "subject", "target"),
    [
        ("The old mayor of Leeds opened a new bridge.", "opened", "The old mayor of Leeds", "a new bridge"),
        ("The cook, a tall man, bought red apples and pears.", "bought", "The cook", "red apples"),
        ("The woman who called sold a box of pens and pencils.", "sold", "The woman", "a box of pens and pencils"),
        ("She said that the old roof was leaking.", "said", "She", "that the old roof was leaking"),
        ("Many pets, including cats, carry fleas.", "carry", "Many pets", "fleas"),
        ("My brother's dog ate the cake.", "ate", "My brother's dog", "the cake"),
    ],
)
def test_phrases(either_nlp, text, verb, subject, target):
    predicate = next(token for token in either_nlp(text) if token.text == verb)._.predicate
    assert (predicate.subject_span.text, predicate.object_span.text) == (subject, target)
