import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language
from spacy.tokens import DocBin, Span, SpanGroup
from spacy.training import Example

from spacy_verbpred import PipelineError, add_social_text
from spacy_verbpred.social.spelling import Speller
from spacy_verbpred.storage.table import Table

PIECES = [
    "@bob",
    "#win",
    "http://t.co/x",
    ":)",
    "😂",
    "idk",
    "WANNA",
    "sooo",
    "I",
    "love",
    "it",
    ".",
    "\n",
    "&amp;",
    "#",
    "İ",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate")
    return add_social_text(nlp)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "RT @bob: @ann OMG I LOOOOVE this movie sooo much :) http://t.co/x #win #blessed",
            "I love this movie so much",
        ),
        ("idk why u r goin to london 2day 😂😂 She left", "I not know why you are going to London today . She left"),
        (
            "@bob is teh best &amp; i wanna recieve a hug from @ann",
            "John is the best and I want to receive a hug from John",
        ),
        ("I cant beleive he dont like #pizza in #NYC", "I can't believe he don't like pizza in NYC"),
        ("it is tooo goood", "it is too good"),
        ("WE WON THE GAME", "we won the game"),
        ("The US and Mr. Smyth paid $5 on May 3.", "The US and Mr. Smyth paid $5 on May 3."),
    ],
)
def test_what_the_parser_reads(nlp, typed, read):
    assert nlp.get_pipe("social_text")(nlp.make_doc(typed)).text == read


def test_predicates_point_into_the_text_as_typed(nlp):
    text = "RT @ann: omg i LOOOOVE @bob sooo much 😍 http://t.co/x #blessed"
    doc = nlp(text)
    (predicate,) = doc._.predicates
    assert doc.text == text and predicate.typed_verb == "love(self, person)"
    assert (predicate.verb.text, predicate.object.text, predicate.object.idx) == ("LOOOOVE", "@bob", text.index("@bob"))


def test_an_abbreviation_keeps_its_negation(nlp):
    predicate = nlp("idk what happened")._.predicates[0]
    assert (predicate.lemma, predicate.negated, predicate.subject_type) == ("know", True, "self")


def test_clean_text_is_analysed_as_without(nlp, predicates_nlp):
    text = "The mayor of Boston wants to close the bridge. Nobody agreed with her."
    assert nlp(text).to_json() == predicates_nlp(text).to_json()


def test_user_data_and_context_survive(nlp):
    given_doc = nlp.make_doc("u rock")
    given_doc.user_data["id"] = 7
    ((doc, context),) = nlp.pipe([(given_doc, "row")], as_tuples=True)
    assert (doc.user_data["id"], context, doc[0].lemma_) == (7, "row", "you")
    (stored,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    assert stored._.predicates[0].to_dict() == doc._.predicates[0].to_dict()


def test_it_is_saved_with_the_pipeline_and_added_once(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = add_social_text(spacy.load(tmp_path))
    assert loaded.pipe_names == nlp.pipe_names
    assert loaded("i luv u")._.predicates[0].lemma == "love"


def test_a_second_call_may_bring_another_table(tmp_path):
    parts = Speller.load().table.parts() | {"abbreviations": {"pt": "patient"}}
    Table.build(parts, kind="spelling").write(tmp_path / "mine.zip")
    nlp = add_social_text(add_social_text(spacy.blank("en")), table=tmp_path / "mine.zip")
    assert add_social_text(nlp).get_pipe("social_text")(nlp.make_doc("the pt left")).text == "the patient left"
    assert nlp.pipe_names == ["social_text", "social_text_restore"]


def test_a_small_table_unstretches_too():
    speller = Speller(Table.build({"words": ["so", "good"], "abbreviations": {}}, kind="spelling"))
    assert [speller.standard(word, recase=False) for word in ("sooo", "goood", "zzzz")] == ["so", "good", "zzzz"]


def test_the_standard_words_are_stored_even_without_a_parser():
    doc = add_social_text(spacy.blank("en"))("@ann i luv it :) and wanna thank @bob")
    assert [token._.standard_word for token in doc] == ["", "I", "love", None, "", None, "want", "to", None, "John"]
    assert not any(map(doc.has_annotation, ["TAG", "LEMMA", "DEP", "ENT_IOB", "SENT_START"]))


def test_a_later_sentencizer_still_cuts_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    assert [s.text for s in add_social_text(nlp)("I wanna go. So do u.").sents] == ["I wanna go.", "So do u."]


def test_the_tensor_is_that_of_the_standard_words(nlp, predicates_nlp):
    doc, clean = nlp("@ann i luv it http://t.co/x"), predicates_nlp("I love it")
    assert np.allclose(doc.tensor[1:4], clean.tensor, atol=1e-5) and doc.tensor.shape == (5, 96)
    with pytest.warns(UserWarning, match="W007"):
        assert doc.similarity(clean) == pytest.approx(1)


def test_a_listening_textcat_reads_the_post():
    nlp = spacy.blank("en")
    width = nlp.add_pipe("tok2vec").model.get_dim("nO")
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": width}
    model = {"@architectures": "spacy.TextCatCNN.v2", "exclusive_classes": True, "tok2vec": listener}
    nlp.add_pipe("tagger")
    nlp.add_pipe("textcat", config={"model": model})
    examples = [
        Example.from_dict(nlp.make_doc(text), {"cats": {"good": good, "bad": 1 - good}, "tags": ["X"] * 3})
        for text, good in [("I love it", 1), ("I hate it", 0)]
    ]
    nlp.initialize(lambda: examples)
    for _ in range(15):
        nlp.update(examples)
    before = nlp("I love it").cats
    assert before["good"] > 0.7 and add_social_text(nlp)("i luv it").cats == pytest.approx(before)


@Language.component("marks_the_copy")
def mark(doc):
    last = doc[len(doc) - 2 :]
    doc.spans["found"] = SpanGroup(doc, spans=[Span(doc, last.start, last.end, "END", span_id="x")], attrs={"n": 1})
    doc.cats["POST"] = 1.0
    doc.user_data["._.", "mine", last[1].idx, None] = "token"
    doc.user_data["._.", "mine", last.start_char, last.end_char] = "span"
    return doc


def test_what_other_components_find_lands_on_the_users_tokens():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "FOOD", "pattern": "pizza", "id": "Q177"}])
    nlp.add_pipe("marks_the_copy", before="ner")
    doc = add_social_text(nlp)("@ann :) we wanna eat #pizza with u lol")
    assert [(span.text, span.label_, span.id_) for span in doc.ents] == [("pizza", "FOOD", "Q177")]
    (found,) = doc.spans["found"]
    assert (found.text, found.id_, doc.spans["found"].attrs, doc.cats) == ("with u", "x", {"n": 1}, {"POST": 1})
    assert doc.user_data["._.", "mine", found[1].idx, None] == "token"
    assert doc.user_data["._.", "mine", found.start_char, found.end_char] == "span"


@pytest.mark.parametrize("times", [1, 210], ids=["split in place", "made anew"])
def test_what_the_user_set_is_kept(nlp, times):
    doc = nlp.make_doc("we wanna go :) #home bob drives http://t.co/x " * times)
    starts = {token.idx for token in doc if token.text in ("we", ":)", "bob", "http://t.co/x")}
    for token in doc:
        token.is_sent_start = token.idx in starts
    doc[2].tag_, doc.cats = "NNS", {"seen": 1}
    doc.set_ents([Span(doc, 6, 8, "TEAM", kb_id="Q1", span_id="one")], default="unmodified")
    doc.spans["mine"] = SpanGroup(doc, spans=[Span(doc, 1, 3, "WISH", span_id="two")], attrs={"by": "me"})
    doc = nlp(doc)
    assert {sentence.start_char for sentence in doc.sents} == starts
    assert ("bob drives", "TEAM", "Q1", "one") in [(e.text, e.label_, e.kb_id_, e.id_) for e in doc.ents]
    assert [(span.text, span.label_, span.id_) for span in doc.spans["mine"]] == [("wanna go", "WISH", "two")]
    assert (doc.spans["mine"].attrs, doc[3].tag_, doc.cats) == ({"by": "me"}, "NNS", {"seen": 1})


def test_our_components_stay_outside_the_two_pipes():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate", before="ner")
    (predicate,) = add_social_text(nlp)("@ann omg u luv @bob")._.predicates
    assert (predicate.subject.text, predicate.object.text) == ("u", "@bob")


@pytest.mark.parametrize("name", ["verb_predicate", "idiom_cohesion", "merge_noun_chunks"])
def test_a_component_that_cannot_work_on_the_copy_is_told_where_to_go(name):
    nlp = add_social_text(spacy.load("en_core_web_sm"))
    nlp.add_pipe(name, before="social_text_restore")
    with pytest.raises(PipelineError, match='after="social_text_restore"'):
        nlp("omg the kids spilled the beans")


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=10), st.sampled_from([" ", ""]))
def test_any_post_keeps_its_text_and_gets_a_tree(nlp, pieces, joint):
    text = joint.join(pieces)
    doc = nlp(text)
    assert doc.text == text
    assert all(token.dep_ and token.lemma_ for token in doc)
    assert sum(len(list(token.subtree)) for token in doc if token.head == token) == len(doc)
