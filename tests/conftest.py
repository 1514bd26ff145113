import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def predicates_nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate")
    return nlp
