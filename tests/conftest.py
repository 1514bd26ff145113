import os
from functools import cache

import pytest
import spacy
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import LocalEntryNotFoundError
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("downloads"):
        (model,) = marker.args
        if not os.environ.get("CI") and not is_within_reach(model):
            pytest.skip(f"This needs the network, to download {model} from Hugging Face.")


@cache
def is_within_reach(model):
    """In the cache, or on the network."""
    try:
        hf_hub_download(model, "config.json")
    except LocalEntryNotFoundError:
        return False
    return True


@pytest.fixture(scope="session")
def predicates_nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate")
    return nlp
