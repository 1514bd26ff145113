import pickle
import shutil
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
import spacy
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union

from spacy_verbpred import InputError, TableError
from spacy_verbpred.features import VerbPredVectorizer, to_frame
from spacy_verbpred.storage.table import SHIPPED
from tests.annotations import in_a_new_process

TEXTS = [
    "I bought a car.",
    "We purchased a house.",
    "I bought two books.",
    "He was fired.",
    "She was sacked.",
    "They were fired.",
]
STORED = Path(__file__).parents[1] / "stored/format-1/pipeline"
LABELS = [1, 1, 1, 0, 0, 0]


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


def test_a_mixture_keeps_its_order_across_batches(nlp, monkeypatch):
    monkeypatch.setattr("spacy_verbpred.features.annotator.BATCH_CHARACTERS", 120)
    texts = ["I ran.", "She slept.", "We ate.", "He swam.", "They sang.", "You won."]
    items = [nlp.make_doc(texts[0]), texts[1], nlp(texts[2]), nlp.make_doc(texts[3]), nlp(texts[4]), texts[5]]
    items[0].user_data["id"] = items[3].user_data["id"] = 1
    vectorizer = VerbPredVectorizer("senses").fit(texts)
    assert len(vectorizer.vocabulary_) == 6 and (vectorizer.transform(items) != vectorizer.transform(texts)).nnz == 0


def test_empty_and_missing_texts_give_empty_rows():
    matrix = VerbPredVectorizer(["predicates", "surprisal", "idioms", "vector"]).fit_transform(
        ["I ran.", "", " ", None, np.nan, pd.NA]
    )
    assert matrix.getnnz(axis=1)[0] > 50 and matrix.getnnz(axis=1)[1:].tolist() == [0] * 5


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


def test_a_vectorizer_with_a_loaded_pipeline_works_in_a_new_process(nlp, tmp_path):
    # The first has no component to bring the factories along.
    fitted = [VerbPredVectorizer(pipeline=given).fit(TEXTS) for given in (spacy.load("en_core_web_sm"), nlp)]
    for name, vectorizer in zip("ab", fitted, strict=True):
        joblib.dump(vectorizer, tmp_path / name)
    code = """
import joblib
print([joblib.load(f"{sys.argv[1]}/{name}").transform(sys.argv[2:]).toarray().tolist() for name in "ab"])
"""
    assert in_a_new_process(code, tmp_path, *TEXTS) == [one.transform(TEXTS).toarray().tolist() for one in fitted]


def test_two_jobs():
    model = make_pipeline(VerbPredVectorizer("predicates", pipeline=spacy.blank("en")), MultinomialNB())
    assert cross_val_score(model, TEXTS, LABELS, cv=3, n_jobs=2, error_score="raise").tolist() == [1, 1, 1]


def test_a_fitted_vectorizer_outlives_the_shipped_tables(monkeypatch, tmp_path):
    texts = [*TEXTS, "He kicked the bucket last year."]
    vectorizer = VerbPredVectorizer(pipeline=spacy.load("en_core_web_sm")).fit(texts)
    expected, loaded = vectorizer.transform(texts), pickle.loads(pickle.dumps(vectorizer))
    shutil.copy(STORED / "verb_predicate/table.zip", tmp_path / "predicates.zip")  # and there is no encoder
    for table in [*STORED.glob("[fi]*/*.zip"), SHIPPED / "lexicon.zip", SHIPPED / "inflections.zip"]:
        shutil.copy(table, tmp_path)
    monkeypatch.setattr("spacy_verbpred.storage.model.SHIPPED", tmp_path)
    assert (loaded.transform(texts) != expected).nnz == 0


@pytest.mark.parametrize(
    ("change", "feature"),
    [
        (lambda nlp: nlp.get_pipe("verb_predicate").add_types({"zorblax": "vehicle"}), "object=vehicle"),
        (lambda nlp: nlp.get_pipe("idiom_cohesion").add_idioms(["eat the zorblax"]), "idiom=eat the zorblax|"),
        (lambda nlp: nlp.get_pipe("attribute_ruler").add([[{"ORTH": "ate"}]], {"LEMMA": "gobble"}), "sense=gobble"),
        (
            lambda nlp: nlp.replace_pipe("verb_predicate", "verb_predicate", config={"types": {"zorblax": "vehicle"}}),
            "object=vehicle",
        ),
    ],
    ids=["add_types", "add_idioms", "a new rule", "replace_pipe"],
)
def test_a_changed_pipeline_gives_no_stale_features(change, feature):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate", config={"method": "parse"})
    nlp.add_pipe("idiom_cohesion")

    def has_it():
        return any(name.startswith(feature) for name in named(VerbPredVectorizer(pipeline=nlp), "I ate the zorblax."))

    assert not has_it()
    change(nlp)
    assert has_it()


def test_pandas_output():
    texts = pd.Series(TEXTS, index=list("abcdef"))
    plain = VerbPredVectorizer().fit(texts)
    with config_context(transform_output="pandas"):
        frames = [VerbPredVectorizer().fit_transform(texts), plain.transform(texts)]
        model = make_pipeline(VerbPredVectorizer(), TfidfTransformer(), MultinomialNB()).fit(texts, LABELS)
        assert model.predict(texts).tolist() == LABELS
    frames.append(clone(VerbPredVectorizer().set_output(transform="pandas")).fit_transform(texts.to_frame()))
    for frame in frames:
        assert (list(frame.index), list(frame)) == (list("abcdef"), list(plain.get_feature_names_out()))
        assert (frame.to_numpy() == plain.transform(texts).toarray()).all()


def test_a_doc_in_which_nothing_was_found_is_not_annotated_again():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("idiom_cohesion", config={"table": str(STORED / "idiom_cohesion/idioms.zip")})  # three idioms
    text = "He kicked the bucket last year."
    assert named(VerbPredVectorizer("idioms"), text) and not named(VerbPredVectorizer("idioms"), nlp(text))


def test_predicates_need_no_parser():
    blank = spacy.blank("en")
    features = named(VerbPredVectorizer("predicates", pipeline=blank), "I said that he bought a car.")
    assert features == named(VerbPredVectorizer("predicates"), "I said that he bought a car.")
    assert [name for name in features if name.startswith("main clause")] == ["main clause|subject=self"]
    with pytest.raises(InputError, match="needs a parsed"):
        VerbPredVectorizer("surprisal", pipeline=blank).fit(TEXTS)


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


def test_entities_mood_and_answers_are_counted(nlp):
    doc = nlp("Maria Lopez came. She failed to pay. Who spilled the beans? My brother.")
    features = named(VerbPredVectorizer(["predicates", "entities", "surprisal"]), doc)
    assert {"subject:Maria Lopez", "question", "happened=no", "fragment|answer"} <= set(features)


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("I love it.", "verb=positive|subject=self"),
        ("I don't love it.", "verb=negative|negated"),
        ("They praised me, but he insulted her.", "all verbs=negative+positive"),
    ],
)
def test_polarity(text, feature):
    assert feature in named(VerbPredVectorizer("polarity"), text)


@pytest.mark.parametrize("parsed", [True, False])
def test_a_docs_script_is_used(nlp, parsed):
    text, vectorizer = "Boil the water.", VerbPredVectorizer("surprisal")
    doc = nlp(text, disable=["fragment_surprisal"]) if parsed else nlp.make_doc(text)
    doc._.script = "cooking pasta"
    counted = named(vectorizer, doc)
    assert doc.has_annotation("DEP") == parsed and counted != named(vectorizer, text)
    assert counted == named(vectorizer, nlp(doc))
