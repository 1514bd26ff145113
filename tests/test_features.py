import joblib
import numpy as np
import pandas as pd
import pytest
import spacy
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union

from spacy_verbpred import InputError, TableError
from spacy_verbpred.features import VerbPredVectorizer, to_frame
from spacy_verbpred.rows import COLUMNS

TEXTS = [
    "I bought a car.",
    "We purchased a house.",
    "I bought two books.",
    "He was fired.",
    "She was sacked.",
    "They were fired.",
]
LABELS = [1, 1, 1, 0, 0, 0]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    for name in ("verb_predicate", "idiom_cohesion", "fragment_surprisal"):
        nlp.add_pipe(name)
    return nlp


def named(vectorizer, item):
    row = vectorizer.fit_transform([item]).toarray()[0]
    return dict(zip(vectorizer.get_feature_names_out(), row, strict=True))


def test_features_are_readable_counts(nlp):
    text = "I didn't buy the car in May. I bought a house. He spilled the beans about the deal."
    label, features = nlp(text)._.predicates[0].label, named(VerbPredVectorizer(), text)
    assert (features[label], features[f"{label}|subject=self"], features[f"{label}|negated"]) == (2, 2, 1)
    assert features["idiom=spill the beans|figurative"] == 1
    assert any(name.startswith("surprisal=") for name in features)
    assert all(value >= 1 and value.is_integer() for value in features.values())
    assert not [name for name in features if "house" in name.split("|")[-1].split("=")]


def test_strings_and_docs_agree_and_docs_stay_untouched(nlp):
    plain = spacy.load("en_core_web_sm")
    docs = list(plain.pipe(TEXTS))
    vectorizer = VerbPredVectorizer().fit(TEXTS)
    for items in (
        docs,
        nlp.pipe(TEXTS),
        map(plain.make_doc, TEXTS),
        pd.Series(TEXTS, index=range(9, 15)),
        np.array(TEXTS),
    ):
        assert (vectorizer.transform(items) != vectorizer.transform(TEXTS)).nnz == 0
    assert not docs[0].user_data


def test_empty_and_missing_texts_give_empty_rows():
    matrix = VerbPredVectorizer(["predicates", "surprisal", "idioms", "vector"]).fit_transform(
        ["I ran.", "", " ", None, np.nan, pd.NA]
    )
    assert matrix.getnnz(axis=1)[0] > 200 and matrix.getnnz(axis=1)[1:].tolist() == [0] * 5


def test_the_vector_is_the_mean(nlp):
    doc = nlp("I ran and she slept.")
    vector = VerbPredVectorizer("vector").fit_transform([doc]).toarray()[0]
    assert vector == pytest.approx(np.mean([p.vector for p in doc._.predicates], axis=0))


def test_min_df():
    vectorizer = VerbPredVectorizer("senses", min_df=2).fit(["I ate.", "I ate.", "I slept."])
    assert [name.partition(".")[0] for name in vectorizer.get_feature_names_out()] == ["sense=eat"]


def test_a_search_parses_each_text_once():
    nlp, parsed = spacy.load("en_core_web_sm"), []
    tokenizer = nlp.tokenizer
    nlp.tokenizer = lambda text: parsed.append(text) or tokenizer(text)
    model = make_pipeline(VerbPredVectorizer(pipeline=nlp), TfidfTransformer(), MultinomialNB())
    search = GridSearchCV(model, {"verbpredvectorizer__groups": ["clusters", "predicates"]}, cv=3).fit(TEXTS, LABELS)
    assert sorted(parsed) == sorted(TEXTS)
    assert search.predict(["I purchased a boat.", "He was fired again."]).tolist() == [1, 0]


@pytest.mark.parametrize("column", ["text", ["text"]])
def test_unions_and_columns(column):
    frame = pd.DataFrame({"text": TEXTS, "age": range(6)})
    ours = VerbPredVectorizer().fit_transform(TEXTS).shape[1]
    columns = ColumnTransformer([("ours", VerbPredVectorizer(), column)], remainder="passthrough")
    assert columns.fit_transform(frame).shape == (6, ours + 1) == (6, len(columns.get_feature_names_out()))
    assert make_union(VerbPredVectorizer(), TfidfVectorizer()).fit_transform(TEXTS).shape[1] > ours


def test_clone_and_joblib(tmp_path):
    vectorizer = VerbPredVectorizer("predicates", min_df=2).fit(TEXTS)
    assert clone(vectorizer).get_params() == vectorizer.get_params()
    with pytest.raises(NotFittedError):
        clone(vectorizer).transform(TEXTS)
    joblib.dump(vectorizer, tmp_path / "model")
    assert (joblib.load(tmp_path / "model").transform(TEXTS) != vectorizer.transform(TEXTS)).nnz == 0


def test_tables_are_never_mixed(nlp):
    foreign = nlp("I ran.")
    foreign[1]._.predicate_records[0]["table"] = "0123"
    with pytest.raises(TableError, match="0123"):
        VerbPredVectorizer().fit(TEXTS).transform([foreign])
    with pytest.raises(InputError, match="different tables"):
        to_frame([nlp("I ran."), foreign])


@pytest.mark.parametrize(
    ("settings", "items", "message"),
    [
        ({}, "one text", "list"),
        ({}, pd.DataFrame({"a": ["x"], "b": ["y"]}), "one column"),
        ({}, [["a", "list"]], "number 0 is a list"),
        ({"groups": ["words"]}, TEXTS, "choose among"),
        ({"pipeline": "en_core_web_xl"}, TEXTS, "spacy download en_core_web_xl"),
    ],
)
def test_bad_input_is_named(settings, items, message):
    with pytest.raises(InputError, match=message):
        VerbPredVectorizer(**settings).fit(items)


@pytest.mark.parametrize(
    ("per", "docs"), [("predicate", [0, 2]), ("idiom", [2]), ("word", [0] * 3 + [2] * 5), ("document", [0, 1, 2])]
)
def test_frames(nlp, per, docs):
    frame = to_frame(nlp.pipe(["I ran.", "", "He spilled the beans."]), per)
    assert frame.doc.tolist() == docs
    assert list(frame) == list(to_frame([], per)) == ["doc", *COLUMNS[per]]


def test_frame_values(nlp):
    row = to_frame(nlp("The cat wasn't fed.")).iloc[0]
    assert (row.object, row.object_start, row.lemma, row.negated, row.passive) == ("cat", 4, "feed", True, True)
    assert pd.isna(row.subject_start)


def test_word_rows_equal_the_attributes_after_merging(nlp):
    doc = nlp("The old dog chased a red car.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
    expected = [token._.context_surprisal or np.nan for token in doc]
    assert to_frame(doc, "word").context_surprisal.tolist() == pytest.approx(expected, nan_ok=True)


def test_a_parsed_doc_with_a_script_still_gets_surprisal(nlp):
    doc = nlp("Boil the water.", disable=["fragment_surprisal"])
    doc._.script = "cooking pasta"
    counted = named(VerbPredVectorizer("surprisal"), doc)
    assert counted and counted == named(VerbPredVectorizer("surprisal"), nlp.get_pipe("fragment_surprisal")(doc))
