import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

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


def test_a_small_table_unstretches_too():
    speller = Speller(Table.build({"words": ["so", "good"], "abbreviations": {}}, kind="spelling"))
    assert [speller.standard(word, recase=False) for word in ("sooo", "goood", "zzzz")] == ["so", "good", "zzzz"]


def test_a_pipeline_without_a_parser_is_refused():
    with pytest.raises(PipelineError, match="parser"):
        add_social_text(spacy.blank("en"))


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=10), st.sampled_from([" ", ""]))
def test_any_post_keeps_its_text_and_gets_a_tree(nlp, pieces, joint):
    text = joint.join(pieces)
    doc = nlp(text)
    assert doc.text == text
    assert all(token.dep_ and token.lemma_ for token in doc)
    assert sum(len(list(token.subtree)) for token in doc if token.head == token) == len(doc)
