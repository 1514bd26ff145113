"""Text that nobody planned for: no crash, no NaN, and work that grows no faster than the text."""

import json
import sys

import numpy as np
import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_verbpred import add_social_text
from spacy_verbpred.rows import COLUMNS as TABLES
from spacy_verbpred.rows import rows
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
def by_rules():
    """The same with `method="parse"`, which reads a parse that a test has made."""
    nlp = pipeline(components=COMPONENTS[1:])
    nlp.add_pipe("verb_predicate", config={"method": "parse"})
    return nlp


@pytest.fixture(scope="module")
def blank():
    return pipeline("blank:en", ["verb_predicate"])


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


def assert_sound_predicates(doc):
    for predicate in doc._.predicates:
        assert predicate.vector is None or np.isfinite(predicate.vector).all()
        assert 0 <= predicate.p_happened <= 1 and predicate.verb in predicate.sentence
        for head, phrase in (predicate.subject, predicate.subject_span), (predicate.object, predicate.object_span):
            assert phrase is None or head in phrase
    json.dumps([list(rows(doc, per)) for per in TABLES], allow_nan=False)


def assert_sound(doc):
    found = annotations(doc)
    assert all(0 <= use.p_literal <= 1 and use.span.text for use in doc._.idioms)
    assert all(bits >= 0 for word in found["words"] for bits in word[1:4])
    assert_sound_predicates(doc)
    assert annotations(Doc(doc.vocab).from_bytes(doc.to_bytes())) == found


@pytest.mark.parametrize("text", ["", " ", "\n\n", " \t\r\n ", "\u00a0"])
def test_blank_text_has_no_annotations(nlp, social, blank, text):
    assert blank(text)._.predicates == []
    for doc in (nlp(text), social(text), *nlp.pipe([text, text])):
        assert (doc.text, doc._.predicates, doc._.idioms, doc._.likely_script) == (text, [], [], None)
        assert not any(token._.context_surprisal or token.sent._.is_fragment for token in doc)


@given(texts)
@example("😂😂😂")
@example("我喜欢吃苹果。Он разбил лёд. كسر الجليد")
@example("He\0 spilled\x07 the\u200b beans\x1b.")
@example("She spilled the " + "a" * 10_000 + ".")
def test_any_text(nlp, social, blank, text):
    assert_sound_predicates(blank(text))
    for doc in (nlp(text), social(text)):
        assert doc.text == text
        assert_sound(doc)


@given(texts)
def test_noise_around_a_sentence_hides_no_idiom(nlp, noise):
    assert "spill the beans" in [use.idiom for use in nlp(f"{noise}\n\nThen he spilled the beans.\n\n{noise}")._.idioms]


@pytest.mark.parametrize("kind", REPEATS)
def test_work_grows_with_the_text_and_no_faster(by_rules, kind):
    short, long = repeated(by_rules, kind, 60), repeated(by_rules, kind, 240)

    def work(doc):
        annotate(by_rules, doc)
        found = [(p.subject, p.object, p.typed_verb) for p in doc._.predicates], doc._.idioms
        return found, [(t._.predicate, t._.context_surprisal) for t in doc], [s._.completions for s in doc.sents]

    work(short)
    assert steps(lambda: work(long)) < 4.8 * steps(lambda: work(short))
    assert len(long.to_bytes()) < 4.8 * len(short.to_bytes())


@pytest.mark.parametrize(
    "piece",
    [
        "the dog chased a cat into the garden and ",
        "Ann Lee{0} met Tom. She thanked him, and Lee{0} left. ",
        "He said that he saw his dog, ",
        "apples, pears and plums, ",
        "We&amp;re\u200b going\u00a0 home\n",
    ],
    ids=["no full stop", "names", "pronouns", "conjuncts", "debris"],
)
def test_the_encoders_work_grows_with_the_text_and_no_faster(blank, piece):
    short, long = ("I bought " + "".join(map(piece.format, range(times))) for times in (60, 240))

    def work(text):
        doc = blank(text)
        return list(rows(doc, "predicate")), [token._.referent for token in doc]

    work(long)
    assert steps(lambda: work(long)) < 4.8 * steps(lambda: work(short))
    assert len(blank(long).to_bytes()) < 4.8 * len(blank(short).to_bytes())


def test_a_million_characters_without_a_full_stop(by_rules):
    doc = annotate(by_rules, repeated(by_rules, "no full stop", 25_000))
    assert len(doc.text) > 1_000_000 and len(list(doc.sents)) == 1
    assert sum(predicate.object.text == "cat" for predicate in doc._.predicates) == 25_000
    assert np.isfinite(doc[:]._.uid).all() and doc[-2]._.context_surprisal > 0


def test_a_thousand_conjuncts_give_ten_predicates(by_rules):
    doc = by_rules("I bought " + ", ".join(["apples", "pears", "plums", "figs"] * 250) + " and limes.")
    assert 1 < len([p for p in doc._.predicates if p.lemma == "buy"]) <= 10
    assert len(annotate(by_rules, repeated(by_rules, "conjoined objects", 1_000))._.predicates) == 10


def test_a_thousand_conjoined_verbs_keep_their_subject(by_rules):
    doc = annotate(by_rules, repeated(by_rules, "conjoined verbs", 1_000))
    assert [predicate.subject.text for predicate in doc._.predicates] == ["She"] * 1_001


@pytest.mark.parametrize("kind", ["one idiom", "idiom sentences"])
def test_one_idiom_thousands_of_times(by_rules, kind):
    found = annotate(by_rules, repeated(by_rules, kind, 3_000))._.idioms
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
