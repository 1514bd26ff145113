import json
import pickle
import shutil
from math import isfinite

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_verbpred import PipelineError, Scripts, TableError, build_scripts
from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments.uid import uid

TEXT = "She flew to New York with her brother. Into the pot!"


def results(doc):
    words = [
        (
            t.text,
            t._.message_word,
            t._.unigram_surprisal,
            t._.context_surprisal,
            t._.surprisal_reduction,
            t._.surprisal_match,
        )
        for t in doc
    ]
    return words, [(sent._.is_fragment, sent._.completions, sent._.uid) for sent in doc.sents], doc._.script


def in_script(nlp, text, script):
    doc = nlp.make_doc(text)
    doc._.script = script
    return nlp(doc)


def test_content_words_get_values_under_the_general_model(scorer):
    doc = scorer("She drank a cup of coffee with the aardvarkologist.")
    assert doc._.script == "general"
    assert {t.text: t._.surprisal_match for t in doc if t._.context_surprisal is not None} == {
        "drank": "exact",
        "cup": "exact",
        "coffee": "shortened",
        "aardvarkologist": "unseen",
    }
    assert doc[5]._.context_surprisal < doc[5]._.unigram_surprisal - 5
    assert doc[8]._.unigram_surprisal > doc[5]._.unigram_surprisal
    assert [doc[0]._.unigram_surprisal, doc[0]._.surprisal_reduction, doc[1]._.lm_surprisal] == [None] * 3


def test_the_likely_script_is_only_a_label_unless_auto_is_asked_for(scorer):
    text = "Drain the pasta."
    plain, auto, named = scorer(text), in_script(scorer, text, "auto"), in_script(scorer, text, "Cooking_Pasta")
    assert (plain._.script, plain._.likely_script, auto._.script) == ("general", "cooking pasta", "cooking pasta")
    assert results(auto)[0] == results(named)[0]
    assert auto[2]._.unigram_surprisal < plain[2]._.unigram_surprisal - 8


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("Will it rain in Paris tomorrow?", "weather"),
        ("PLEASE FREEZE MY SAVINGS ACCOUNT!", "freeze_account"),
        ("The senate passed the bill after a long debate.", None),
        ("Granite is an igneous rock that forms from magma.", None),
    ],
)
def test_script_inference(scorer, text, script):
    doc = in_script(scorer, text, "auto")
    assert (doc._.likely_script, doc._.script) == (script, script or "general")


def test_a_docs_script_overrides_the_setting(make, parser):
    pipe, doc = make(script="cooking pasta"), parser("Drain the pasta.")
    assert pipe(doc)._.script == "cooking pasta"
    doc._.script = "general"
    assert results(pipe(doc)) == results(make()(parser(doc.text)))


def test_an_unknown_script_lists_the_nearest_names(scorer):
    for name in "cookng pasta", "pasta":
        with pytest.raises(InputError, match="nearest names are 'cooking pasta'"):
            in_script(scorer, "Hello.", name)


def test_one_bad_doc_in_a_batch_loses_no_other(make, parser):
    pipe, docs = make(), list(parser.pipe(["Set the table.", "Go.", "Drain the pasta."]))
    docs[1]._.script = "nowhere"
    pipe.set_error_handler(spacy.util.ignore_error)
    assert [doc.text for doc in pipe.pipe(docs)] == ["Set the table.", "Drain the pasta."]


def test_fragments_are_completed_in_the_shipped_pasta_script(scorer):
    fragment, whole = in_script(scorer, "Into the pot! Set the table.", "cooking pasta").sents
    assert (fragment._.is_fragment, whole._.is_fragment, whole._.completions) == (True, False, [])
    assert {each.message: each.omitted for each in fragment._.completions}["put", "pasta", "in.pot"] == ("put", "pasta")
    assert fragment[1:]._.completions == fragment._.completions


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [("pan on stove.", "making scrambled eggs", True), ("Grease pan", "baking a cake", False)],
)
def test_a_script_of_events_knows_its_verbs_better_than_the_tagger(scorer, text, script, expected):
    assert (scorer(text)[:]._.is_fragment, in_script(scorer, text, script)[:]._.is_fragment) == (not expected, expected)


def test_the_general_model_supplies_a_verb_only_where_one_clearly_leads(scorer):
    assert scorer("To bed!")[:]._.completions[0].message == ("go", "to.bed")
    assert scorer("Some coffee?")[:]._.completions == []


def test_the_shipped_scripts():
    scripts = Scripts.read()
    assert len(scripts) == 190
    assert sum(len(model.chains(3)) == 3 for model in scripts.values()) == 40


def test_own_scripts_give_the_worked_values_from_text(make, parser, own_scripts):
    pipe = make(scripts=own_scripts, script="pasta")
    for text in "Pour the pasta into the pot!", "Pour it into the pot!":
        scored = [token for token in pipe(parser(text)) if token._.message_word]
        assert [token._.message_word for token in scored] == ["pour", "pasta", "in.pot"]
        assert [token._.context_surprisal for token in scored] == pytest.approx([0.04, 0.37, 0], abs=0.005)
        assert scored[1]._.surprisal_reduction == pytest.approx(0.34, abs=0.005)
    texts = ["Show me your ticket!", "The pasta into the pot!", "The dog barked at the moon.", "Is it the one?"]
    assert [pipe(doc)._.likely_script for doc in parser.pipe(texts)] == ["train", "Pasta", None, None]


def test_german_needs_scripts_and_works_with_them(german, tmp_path):
    with pytest.raises(PipelineError, match="build_scripts"):
        german.create_pipe("fragment_surprisal")(german("In den Topf!"))
    texts = ["Schütte die Nudeln in den Topf!"] * 3 + ["Deck den Tisch!"]
    build_scripts([{"script": "Nudeln", "text": text} for text in texts], tmp_path / "de.zip", nlp=german)
    pipe = german.create_pipe("fragment_surprisal", config={"scripts": str(tmp_path / "de.zip")})
    doc = german.create_pipe("fragment_surprisal").from_bytes(pipe.to_bytes())(german("In den Topf!"))
    assert doc[2]._.context_surprisal == pytest.approx(0.415, abs=0.001)
    assert doc[:]._.completions[0].omitted == ("schütten", "nudel")


def test_results_survive_serialising_cutting_and_joining(scorer):
    doc = in_script(scorer, TEXT, "cooking pasta")
    names = ["fragment_word", "fragment_sentence"]
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        next(DocBin(store_user_data=True).from_bytes(stored).get_docs(scorer.vocab)),
        Doc(scorer.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=names), allow_nan=False))),
    ]
    assert [results(copy) for copy in copies] == [results(doc)] * 2
    parts = [sent.as_doc(copy_user_data=True) for sent in in_script(scorer, TEXT, "cooking pasta").sents]
    assert results(parts[1])[1:] == (results(doc)[1][1:], "cooking pasta")
    first, second = scorer("Set the table."), scorer(TEXT)
    assert results(Doc.from_docs([first, second]))[0] == results(first)[0] + results(second)[0]


def test_a_merged_token_has_the_bits_of_all_its_words(scorer):
    doc = scorer(TEXT)
    bits = doc[3]._.context_surprisal + doc[4]._.context_surprisal
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5], attrs={"LEMMA": "New York"})
    assert (doc[3]._.message_word, doc[3]._.context_surprisal) == ("new to.york", pytest.approx(bits))
    assert scorer.get_pipe("fragment_surprisal")(doc)[3]._.message_word == "to.new_york"


def test_a_saved_component_outlives_its_table(make, parser, own_scripts, tmp_path):
    path = shutil.copy(own_scripts, tmp_path / "gone.zip")
    config = {"scripts": str(path), "script": "pasta"}
    pipe = make(**config)
    expected = results(pipe(parser(TEXT)))
    pipe.to_disk(tmp_path / "saved")
    path.unlink()
    assert (tmp_path / "saved" / "lexicon.zip").exists()
    for restored in make(**config).from_disk(tmp_path / "saved"), make(**config).from_bytes(pipe.to_bytes()):
        assert results(restored(parser(TEXT))) == expected
    with pytest.raises(TableError, match="gone.zip"):
        make(**config)(parser(TEXT))


def test_the_component_pickles_after_use(scorer, parser):
    doc = scorer(TEXT)
    pipe = pickle.loads(pickle.dumps(scorer.get_pipe("fragment_surprisal")))
    assert results(pipe(parser(TEXT))) == results(doc)


def test_running_again_leaves_nothing_of_the_first_run(make, parser, own_scripts):
    doc = make(scripts=own_scripts, script="pasta")(parser("Pour it into the pot."))
    assert results(make()(doc)) == results(make()(parser(doc.text)))


def test_evaluation_scores_the_likely_script(scorer):
    examples = [Example(scorer.make_doc("Drain the pasta."), scorer.make_doc("Drain the pasta.")) for _ in range(2)]
    examples[0].reference._.script, examples[1].reference._.script = "cooking pasta", "weather"
    assert scorer.evaluate(examples)["script_acc"] == 0.5


def test_a_pipeline_without_a_parser_or_in_another_language_is_refused():
    nlp = spacy.blank("en")
    nlp.add_pipe("fragment_surprisal")
    with pytest.raises(PipelineError, match="parser"):
        nlp("Hello there.")
    with pytest.raises(PipelineError, match="'fr'"):
        spacy.blank("fr").add_pipe("fragment_surprisal")


@given(st.text(max_size=40), st.sampled_from([None, "auto", "cooking pasta"]))
def test_any_text_gets_finite_values(scorer, text, script):
    doc = in_script(scorer, text, script)
    words, _, _ = results(doc)
    assert all(isfinite(bits) and bits >= 0 for word in words if word[1] for bits in word[2:5])
    assert all(word[2] is None for word in words if not word[1])


@pytest.mark.parametrize("script", [None, "cooking pasta"])
def test_thousands_of_conjuncts_all_keep_their_preposition(make, parser, script):
    n = 5_000
    doc = Doc(
        parser.vocab,
        words=["with", *["salt"] * n],
        lemmas=["with", *["salt"] * n],
        pos=["ADP", *["NOUN"] * n],
        tags=["IN", *["NN"] * n],
        heads=[0, *range(n)],
        deps=["ROOT", "pobj", *["conj"] * (n - 1)],
    )
    assert make(script=script)(doc)[-1]._.message_word == "with.salt"


def test_uid_measures():
    assert uid([1, 16, 1]) == pytest.approx((6, 50, 225, 16, 34 / 3))
    assert (uid([2]).local_variance, uid([])) == (0, None)
