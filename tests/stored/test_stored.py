"""Pipelines and Docs that earlier releases saved. If one fails here, migrate it in the code: never make it anew."""

import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_verbpred.storage.table import FORMAT
from tests.annotations import annotations


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request):
    return Path(__file__).parent / f"format-{request.param}"


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def stored_docs(folder, vocab):
    return list(DocBin().from_disk(folder / "docs.spacy").get_docs(vocab))


def close_to(value):
    """Floats may differ in their last digits between machines."""
    if isinstance(value, dict):
        return {key: close_to(item) for key, item in value.items()}
    if isinstance(value, list):
        return [close_to(item) for item in value]
    return pytest.approx(value, abs=0.002) if isinstance(value, float) else value


def test_stored_docs_open_whole(folder, expected):
    nlp = spacy.load(folder / "pipeline")
    docs = stored_docs(folder, nlp.vocab)
    assert [{"script": doc._.script, "annotations": annotations(doc)} for doc in docs] == close_to(expected)
    assert np.linalg.norm(docs[0]._.predicates[0].vector) == pytest.approx(1)


def test_a_saved_pipeline_gives_what_it_gave(folder, expected):
    nlp = spacy.load(folder / "pipeline")
    for doc, stored in zip(stored_docs(folder, nlp.vocab), expected, strict=True):
        doc.user_data.clear()
        doc._.script = stored["script"]
        assert annotations(nlp(doc, disable=["social_text"])) == close_to(stored["annotations"])
    assert nlp.get_pipe("social_text")(nlp.make_doc("i luv u")).text == "I love you"


def test_the_users_own_entries_were_stored(expected):
    found = expected[1]["annotations"]
    assert "eat your own dog food" in [use[1] for use in found["idioms"]]
    assert ("zorblax", "food") in [(predicate["object"], predicate["object_type"]) for predicate in found["predicates"]]
