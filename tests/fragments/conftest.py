import pytest
import spacy

from spacy_verbpred import build_scripts

PASTA = {
    "Pour the pasta into the pot.": 75,
    "Pour the salt into the pot.": 20,
    "Set the table.": 3,
    "Pour the sauce into the pan.": 2,
}


@pytest.fixture(scope="session")
def parser():
    return spacy.load("en_core_web_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def german():
    return spacy.load("de_core_news_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def scorer():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("fragment_surprisal")
    return nlp


@pytest.fixture(scope="session")
def make(parser):
    """Makes a component with these settings, outside any pipeline."""
    return lambda **config: parser.create_pipe("fragment_surprisal", config=config)


@pytest.fixture(scope="session")
def own_scripts(parser, tmp_path_factory):
    rows = [{"script": "Pasta", "utterance": text} for text, count in PASTA.items() for _ in range(count)]
    rows += [{"script": "train", "utterance": f"Show me your {thing}."} for thing in ["ticket"] * 5 + ["passport"] * 2]
    path = tmp_path_factory.mktemp("scripts") / "scripts.zip"
    build_scripts(rows, path, nlp=parser)
    return str(path)
