from types import SimpleNamespace

import pytest
import spacy

from spacy_verbpred import add_social_text
from spacy_verbpred.pipelines import needless

ENCODER, PARSE = SimpleNamespace(method="encoder"), SimpleNamespace(method="parse")


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("parser")
    nlp.add_pipe("ner", "names")
    return add_social_text(nlp)


@pytest.mark.parametrize(
    ("components", "names"),
    [
        ({"verb_predicate": ENCODER}, {"parser", "names"}),
        ({"verb_predicate": ENCODER, "idiom_cohesion": object()}, {"names"}),
        ({"fragment_surprisal": object()}, {"names"}),
        ({"verb_predicate": PARSE}, set()),
    ],
)
def test_only_what_no_component_reads_is_needless(nlp, components, names):
    assert needless(nlp, components) == names


def test_a_pipe_of_another_kind_may_need_any(nlp):
    nlp.add_pipe("merge_entities")
    assert needless(nlp, {"verb_predicate": ENCODER}) == set()
