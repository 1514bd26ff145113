"""What earlier releases stored. If it fails here, migrate it in the code: never make it anew."""

import json
from pathlib import Path

import joblib
import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_verbpred
from spacy_verbpred.storage.table import FORMAT
from tests.annotations import annotations

# Format 2's rules gave the adjective of "the frozen pond" a predicate without arguments. Its stored Docs keep that.
NO_LONGER_A_VERB = "frozen"


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request):
    return Path(__file__).parent / f"format-{request.param}"


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def stored_docs(folder, vocab):
    return list(DocBin().from_disk(folder / "docs.spacy").get_docs(vocab))


def assert_holds(found, stored, where="the annotations"):
    """All that was stored is there. A later release may add keys, and items to the end of an idiom or completion."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value, f"{where}, {key}")
    elif isinstance(stored, list):
        is_record = len({type(item) for item in stored}) > 1  # any other list holds things of one kind
        assert len(found) >= len(stored) if is_record else len(found) == len(stored), where
        for place, item in enumerate(stored):
            assert_holds(found[place], item, f"{where}, {place}")
    else:  # floats may differ in their last digits between machines
        assert found == (pytest.approx(stored, abs=0.002) if isinstance(stored, float) else stored), where


def test_stored_docs_open_whole(folder, expected):
    nlp = spacy.load(folder / "pipeline")
    docs = stored_docs(folder, nlp.vocab)
    assert_holds([{"script": doc._.script, "annotations": annotations(doc)} for doc in docs], expected)
    assert np.linalg.norm(docs[0]._.predicates[0].vector) == pytest.approx(1)


def test_a_saved_pipeline_gives_what_it_gave(folder, expected):
    nlp = spacy.load(folder / "pipeline")
    for doc, stored in zip(stored_docs(folder, nlp.vocab), expected, strict=True):
        doc.user_data.clear()
        doc._.script = stored["script"]
        predicates = stored["annotations"]["predicates"]
        predicates[:] = [predicate for predicate in predicates if predicate["verb"] != NO_LONGER_A_VERB]
        assert_holds(annotations(nlp(doc, disable=["social_text"])), stored["annotations"])
    assert nlp.get_pipe("social_text")(nlp.make_doc("i luv u")).text == "I love you"


def test_a_fitted_vectorizer_gives_what_it_gave(folder):
    stored = json.loads((folder / "features.json").read_text(encoding="utf-8"))
    vectorizer = joblib.load(folder / "vectorizer.joblib")
    assert list(vectorizer.get_feature_names_out()) == stored["columns"]
    rows = {
        text: row for text, row in stored["rows"].items() if folder.name != "format-2" or NO_LONGER_A_VERB not in text
    }
    expected = [[row.get(name, 0) for name in stored["columns"]] for row in rows.values()]
    found = vectorizer.transform(list(rows)).toarray()
    wrong = np.abs(found - expected).max(axis=0) > 0.001
    changed = np.array(stored["columns"])[wrong].tolist()
    # Format 1 didn't store the idioms' table, so today's labels them.
    assert [name for name in changed if not (folder.name == "format-1" and name.startswith("idiom"))] == []


def test_docs_of_the_first_shipped_table_keep_their_vectors():
    folder = Path(__file__).parent / "format-1"
    spacy_verbpred.register()
    (doc,) = DocBin().from_disk(folder / "shipped.spacy").get_docs(spacy.blank("en").vocab)
    found = [predicate.vector[:4].tolist() for predicate in doc._.predicates]
    assert_holds(found, json.loads((folder / "shipped.json").read_text(encoding="utf-8")))


def test_the_users_own_entries_were_stored(expected):
    found = expected[1]["annotations"]
    assert "eat your own dog food" in [use[1] for use in found["idioms"]]
    assert ("zorblax", "food") in [(predicate["object"], predicate["object_type"]) for predicate in found["predicates"]]
