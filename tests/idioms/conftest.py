import pytest
import spacy


@pytest.fixture(scope="session")
def parser():
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def make_pipe():
    def make(**config):
        return spacy.blank("en").add_pipe("idiom_cohesion", config=config)

    return make


@pytest.fixture(scope="session")
def pipe(make_pipe):
    return make_pipe()


@pytest.fixture(scope="session")
def find(parser, pipe):
    return lambda text, pipe=pipe: pipe(parser(text))._.idioms
