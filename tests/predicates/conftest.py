import pytest
import spacy


def with_method(method):
    nlp = spacy.load("en_core_web_sm") if method == "parse" else spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"method": method})
    return nlp


@pytest.fixture(scope="session")
def parse_nlp():
    return with_method("parse")


@pytest.fixture(scope="session")
def encoder_nlp():
    return with_method("encoder")


@pytest.fixture(params=["parse", "encoder"])
def either_nlp(request):
    return request.getfixturevalue(f"{request.param}_nlp")
