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
        ("Did she sell the house?", 0.9, [0.45]),
        ("Why did she sell the house?", 0.9, [0.9]),
        ("Sell the house.", 0.9, [0.45]),
    ],
)
def test_the_rules_hold_the_encoders_chance(parse_nlp, text, encoders, expected):
    pipe, tree = parse_nlp.get_pipe("verb_predicate"), Tree.of(parse_nlp(text))
    (verb,) = extract(tree, pipe.table.known, pipe.types)
    assert chances(tree, verb, encoders) == expected
