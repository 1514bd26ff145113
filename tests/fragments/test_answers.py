import pickle
from pathlib import Path

import pytest
import spacy
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from benchmarks.fragments.answers import first_completions
from spacy_verbpred.errors import InputError

# Model-labelled. The rules were tuned on these, unlike on the benchmark's.
CASES = list(srsly.read_jsonl(Path(__file__).with_name("answers.jsonl")))


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("fragment_surprisal")
    return nlp


def last(nlp, text, **attributes):
    doc = nlp.make_doc(text)
    for name, value in attributes.items():
        doc._.set(name, value)
    return list(nlp(doc).sents)[-1]


def test_replies_are_completed_from_the_turn_before(nlp):
    wrong = []
    for case, found in zip(CASES, first_completions(nlp, CASES), strict=True):
        if case["has"] is None:
            is_right = found is None
        else:
            is_right = found and set(case["has"]) <= set(found.message) and case.get("sentence") in (None, found.text)
        wrong += [] if is_right else [(case, found)]
    assert wrong == []


def test_an_answer_says_what_it_left_out(nlp):
    (found,) = last(nlp, "Who broke the window? My brother.")._.completions
    assert found == (("brother", "break", "window"), 1, ("break", "window"), False, "My brother broke the window.")


def test_a_correction_offers_each_place_that_it_may_take(nlp):
    first, second = last(nlp, "Did Mary phone John? No, Peter.")._.completions
    assert [first.text, second.text] == ["Mary phoned Peter.", "Peter phoned John."]
    assert first.probability > second.probability and first.probability + second.probability == pytest.approx(1)


def test_a_question_and_answer_in_one_sentence(nlp):
    doc = nlp.make_doc("Who broke the window? My brother.")
    for token in doc[1:]:
        token.is_sent_start = False
    (sentence,) = nlp(doc).sents
    assert (sentence._.is_fragment, sentence._.completions[0].text) == (True, "My brother broke the window.")


def test_a_wrapped_line_ends_no_question(nlp):
    text = "It was a cold evening, and all were at home. Who opened that old\nwindow? My brother."
    assert last(nlp, text)._.completions[0].text == "My brother opened that old window."


def test_a_script_serves_where_there_is_no_question(nlp):
    asked, unasked = (
        last(nlp, f"{before} With a fork.", script="cooking pasta")._.completions[0]
        for before in ("How do you test it?", "We ate.")
    )
    assert (asked.text, unasked.text) == ("I test it with a fork.", None)


def test_the_story_setting_is_a_turn_before_and_survives_pickling(make, parser):
    pipe = make(story="A long day. " * 100 + "What did you cook?")
    for each in pipe, pickle.loads(pickle.dumps(pipe)):
        assert each(parser("Soup."))[:]._.completions[0].text == "I cooked soup."


def test_a_story_must_be_text(nlp):
    with pytest.raises(InputError, match="must be a string"):
        last(nlp, "Soup.", story=["What did you cook?"])


@pytest.mark.parametrize("script", [None, "cooking pasta"])
@pytest.mark.parametrize(
    "text",
    ["Good morning!", "Many thanks for the pasta.", "No problem.", "Best wishes, Anna", "Pasta Water", "Xylophones!"],
)
def test_no_evidence_no_completion(nlp, text, script):
    assert last(nlp, text, script=script)._.completions == []


@pytest.fixture(scope="module")
def tagged(parser):
    return [
        [(token.text, bool(token.whitespace_), token.pos_, token.tag_, token.dep_, token.lemma_) for token in doc]
        for doc in parser.pipe(case["text"] for case in CASES[::4])
    ]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_garbled_dialogue_gets_sound_completions_or_none(nlp, tagged, chance):
    tokens = list(chance.choice(tagged))
    for _ in range(3):
        place = chance.randrange(len(tokens))
        tokens[place : place + chance.randint(0, 1)] = chance.sample(chance.choice(tagged), 1)
    columns = dict(zip(["words", "spaces", "pos", "tags", "deps", "lemmas"], zip(*tokens, strict=True), strict=True))
    doc = nlp.get_pipe("fragment_surprisal")(Doc(nlp.vocab, heads=[0] * len(tokens), **columns))
    assert all(0 < each.probability <= 1 and set(each.omitted) <= set(each.message) for each in doc[:]._.completions)
