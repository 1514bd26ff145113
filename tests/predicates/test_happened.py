import pytest

from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.extract import extract
from spacy_verbpred.predicates.happened import chances


@pytest.mark.parametrize(
    ("text", "encoders", "expected"),
    [
        ("She sold the house.", 0.9, [0.9]),
        ("She sold no house.", 0.9, [0.3]),
        ("She didn't sell the house.", 0.1, [0.1]),
        ("She sells bread but not milk.", 0.9, [0.9, 0.1]),
        ("He is not a doctor but a nurse.", 0.1, [0.1, 0.9]),
        ("He is not a doctor but a nurse.", 0.4, [0.3, 0.6]),
        ("Did she sell the house?", 0.9, [0.45]),
        ("Why did she sell the house?", 0.9, [0.9]),
        ("Sell the house.", 0.9, [0.45]),
    ],
)
def test_the_rules_hold_the_encoders_chance(parse_nlp, text, encoders, expected):
    pipe, tree = parse_nlp.get_pipe("verb_predicate"), Tree.of(parse_nlp(text))
    (verb,) = extract(tree, pipe.table.known, pipe.types)
    assert chances(tree, verb, encoders) == expected


@pytest.mark.parametrize(
    ("text", "verb", "happened"),
    [
        ("It stopped working after a week.", "work", False),
        ("My father quit smoking cigars in May.", "smoke", False),
        ("Talks ended after the company threatened to close two plants.", "close", False),
        ("Last year they vowed to rebuild the school.", "rebuild", False),
        ("She never stopped loving him.", "love", True),
        ("We stopped to buy petrol, and then drove on.", "drive on", True),
        ("He kept working after a week.", "work", True),
    ],
)
def test_what_is_stopped_or_only_intended_has_not_happened(encoder_nlp, text, verb, happened):
    assert {p.p_happened > 0.5 for p in encoder_nlp(text)._.predicates if p.lemma == verb} == {happened}
