"""Text that nobody planned for: no crash, no NaN, and work that grows no faster than the text."""

import sys

import numpy as np
import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_verbpred import add_social_text
from tests.annotations import COMPONENTS, annotations, pipeline

COLUMNS = ["TAG", "POS", "LEMMA", "DEP", "HEAD"]
PIECES = [
    *("spill the beans", "broke the ice", "He gave", "she was told", "and", "not", "into the pot", "who", "it", "to"),
    *("😂", "👩‍👩‍👧", "🇩🇪", "漢字", "مرحبا", "שלום", "Привет", "İ", "ß", "ﬁ", "é", "e\u0301", "𝔘", "½", "nan", "inf"),
    *("\0", "\x07", "\x1b[0m", "\x85", "\u200b", "\u202e", "\ufeff", "\u00ad", "\r\n", "\n\n", "\t", "\u00a0", "  "),
    *("|", ".", "'s", "’", "-", "_", "#", "@", "@sam", "&amp;", "wanna", "http://a.b/c", "<b>", "%s", "{}"),
]
texts = st.text(st.characters(codec="utf-8"), max_size=40) | st.builds(
    str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PIECES), max_size=12)
)
# A text, the tokens of it that are repeated, and whether each repeat hangs on the one before or all on the first.
REPEATS = {
    "no full stop": ("the dog chased a cat into the garden and", slice(0, 9), "chain"),
    "conjoined objects": ("I bought apples and pears", slice(3, 5), "chain"),
    "conjoined subjects": ("Cats and dogs eat fish in Paris", slice(1, 3), "chain"),
    "conjoined verbs": ("She sang and danced", slice(2, 4), "star"),
    "prepositions": ("She walked with friends", slice(2, 4), "star"),
    "nested clauses": ("I think that he knows", slice(2, 5), "chain"),
    "relative clauses": ("I saw the cat that chased the rat", slice(4, 8), "chain"),
    "compounds": ("I like ice cream", slice(2, 3), "star"),
    "one idiom": ("He spilled the beans and broke the ice", slice(4, 8), "chain"),
    "idiom sentences": ("He spilled the beans.", slice(0, 5), "sentences"),
    "fragments": ("Into the pot!", slice(0, 4), "sentences"),
}


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def social():
    nlp = add_social_text(spacy.load("en_core_web_sm"))
    nlp.add_pipe("verb_predicate")
    nlp.add_pipe("idiom_cohesion", config={"method": "graph"})
    nlp.add_pipe("fragment_surprisal", config={"script": "cooking pasta"})
    return nlp


def repeated(nlp, kind, times):
    """A long parse made from a short one: the parser would take minutes, and cut it into sentences."""
    text, part, shape = REPEATS[kind]
    short = nlp(text, disable=COMPONENTS)
    start, end, size = part.start, part.stop, part.stop - part.start
    top = max(short[part], key=lambda token: -len(list(token.ancestors))).i
    sources = [*range(start), *list(range(start, end)) * times, *range(end, len(short))]
    array = short.to_array(COLUMNS)[sources]
    for place, source in enumerate(sources):
        copy = min(max(place - start, 0) // size, times - 1)
        head = short[source].head.i
        if source == top and copy and shape != "sentences":
            head = top + (copy - 1) * size * (shape == "chain")
            array[place, 3] = nlp.vocab.strings["conj"] if short[top].dep_ == "ROOT" else array[place, 3]
            head = head if shape == "chain" or short[top].dep_ == "ROOT" else None
        else:
            head = head + copy * size if start <= head < end else None
        if head is None:
            head = short[source].head.i
            head += (times - 1) * size * (head >= end)
        array[place, 4] = np.int64(head - place).astype(np.uint64)
    words = [token.text for token in short]
    return Doc(nlp.vocab, words=[words[source] for source in sources]).from_array(COLUMNS, array)


def annotate(nlp, doc):
    for name in COMPONENTS:
        nlp.get_pipe(name)(doc)
    return doc


def steps(work):
    """The lines of Python that the work runs: unlike seconds, the same on any machine."""
    count, previous = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace if "spacy_verbpred" in frame.f_code.co_filename else None

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(previous)
    return count


def assert_sound(doc):
    found = annotations(doc)
    assert all(0 <= use.p_literal <= 1 and use.span.text for use in doc._.idioms)
    assert all(bits >= 0 for word in found["words"] for bits in word[1:4])
    assert all(p.vector is None or np.isfinite(p.vector).all() for p in doc._.predicates)
    assert annotations(Doc(doc.vocab).from_bytes(doc.to_bytes())) == found


@pytest.mark.parametrize("text", ["", " ", "\n\n", " \t\r\n ", "\u00a0"])
def test_blank_text_has_no_annotations(nlp, social, text):
    for doc in (nlp(text), social(text), *nlp.pipe([text, text])):
        assert (doc.text, doc._.predicates, doc._.idioms, doc._.likely_script) == (text, [], [], None)
        assert not any(token._.context_surprisal or token.sent._.is_fragment for token in doc)


@given(texts)
@example("😂😂😂")
@example("我喜欢吃苹果。Он разбил лёд. كسر الجليد")
@example("He\0 spilled\x07 the\u200b beans\x1b.")
@example("She spilled the " + "a" * 10_000 + ".")
def test_any_text(nlp, social, text):
    for doc in (nlp(text), social(text)):
        assert doc.text == text
        assert_sound(doc)


@given(texts)
def test_noise_around_a_sentence_hides_no_idiom(nlp, noise):
    assert "spill the beans" in [use.idiom for use in nlp(f"{noise}\n\nThen he spilled the beans.\n\n{noise}")._.idioms]


@pytest.mark.parametrize("kind", REPEATS)
def test_work_grows_with_the_text_and_no_faster(nlp, kind):
    short, long = repeated(nlp, kind, 60), repeated(nlp, kind, 240)

    def work(doc):
        annotate(nlp, doc)
        found = [(p.subject, p.object, p.typed_verb) for p in doc._.predicates], doc._.idioms
        return found, [(t._.predicate, t._.context_surprisal) for t in doc], [s._.completions for s in doc.sents]

    work(short)
    assert steps(lambda: work(long)) < 4.8 * steps(lambda: work(short))
    assert len(long.to_bytes()) < 4.8 * len(short.to_bytes())


def test_a_million_characters_without_a_full_stop(nlp):
    doc = annotate(nlp, repeated(nlp, "no full stop", 25_000))
    assert len(doc.text) > 1_000_000 and len(list(doc.sents)) == 1
    assert sum(predicate.object.text == "cat" for predicate in doc._.predicates) == 25_000
    assert np.isfinite(doc[:]._.uid).all() and doc[-2]._.context_surprisal > 0


def test_a_thousand_conjuncts_give_ten_predicates(nlp):
    doc = nlp("I bought " + ", ".join(["apples", "pears", "plums", "figs"] * 250) + " and limes.")
    assert 1 < len([p for p in doc._.predicates if p.lemma == "buy"]) <= 10
    assert_sound(doc)
    assert len(annotate(nlp, repeated(nlp, "conjoined objects", 1_000))._.predicates) == 10


def test_a_thousand_conjoined_verbs_keep_their_subject(nlp):
    doc = annotate(nlp, repeated(nlp, "conjoined verbs", 1_000))
    assert [predicate.subject.text for predicate in doc._.predicates] == ["She"] * 1_001


@pytest.mark.parametrize("kind", ["one idiom", "idiom sentences"])
def test_one_idiom_thousands_of_times(nlp, kind):
    found = annotate(nlp, repeated(nlp, kind, 3_000))._.idioms
    assert len(found) == 3_000 + (kind == "one idiom")
    assert all(0 <= use.p_literal <= 1 and np.isfinite(use.delta) for use in found)


def test_a_long_text_has_its_slang_split_as_a_short_one_does(social):
    post = "We wanna see Paris. "
    doc = social.make_doc(post * 300)
    doc.ents, doc.user_data["id"] = [doc.char_span(13, 18, "MINE")], 7
    doc.spans["mine"] = [doc[:2]]
    ((long, context),) = social.pipe([(doc, "context")], as_tuples=True)
    assert [token.text for token in long] == [token.text for token in social(post)] * 300
    assert (long.text, long.user_data["id"], context) == (post * 300, 7, "context")
    assert (long.ents[0].text, long.ents[0].label_, long.spans["mine"][0].text) == ("Paris", "MINE", "We wanna")
    assert [predicate.lemma for predicate in long._.predicates[:2]] == ["want", "see"]
