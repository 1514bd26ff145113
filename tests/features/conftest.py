import pytest

from tests.annotations import pipeline


@pytest.fixture(scope="session")
def nlp():
    return pipeline()
