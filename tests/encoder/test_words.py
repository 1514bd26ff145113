import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.encoder.pieces import WINDOW, Pieces, around_idiom
from spacy_verbpred.encoder.words import sentence_ends, split, words_of
from spacy_verbpred.storage import records

TEXTS = st.lists(
    st.sampled_from(["&amp;", "&#39;", "\u200b", "n't", " ", "\n\n", "a", "Mr.", "’"]) | st.text(max_size=4)
)


@pytest.fixture(scope="module")
def pieces():
    return Pieces(Encoder.load().table["vocabulary"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I DIDN'T, Mr. O'Brien's son can't", "I DID N'T , Mr. O'Brien 's son ca n't"),
        ("im gonna go but i dont wanna", "i m gon na go but i do nt wan na"),
        ("didn´t didn’t didn&#39;t didn&amp;#x27;t", "did n't did n't did n't did n't"),
        ("dis\u200bmissed\u00a0the  co\u00adach\r\n&amp; AT&T", "dismissed the coach & AT&T"),
        ("The U.S. re-elected a well-known $3.50 man!!", "The U.S. re-elected a well - known $ 3.50 man !!"),
        ("@bo_b see https://a.example/x?y=1. #win", "@bo_b see https://a.example/x?y=1 . # win"),
    ],
)
def test_words_are_cut_as_in_the_treebanks(text, words):
    assert split(text).texts == words.split()


@given(TEXTS.map("".join))
def test_words_lie_in_order_within_the_text(text):
    words = split(text)
    assert words.starts == sorted(words.starts)
    assert all(0 <= start < end <= len(text) for start, end in zip(words.starts, words.ends, strict=True))


def test_a_mended_word_keeps_its_place():
    text = "She &quot;dis\u200bmissed&quot; it"
    words = split(text)
    assert [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)][1:3] == [
        "&quot;",
        "dis\u200bmissed",
    ]


def test_only_an_empty_line_starts_a_paragraph():
    assert split("one\ntwo\r\n \r\nthree\n\n").paragraphs == [2]


def test_the_standard_words_of_social_text_are_read_instead():
    doc = spacy.blank("en")("lol i LOOOVE it")
    records.write(doc, records.STANDARD_WORD, {0: "", 6: "love"})
    assert words_of(doc)[:3] == (["i", "love", "it"], [4, 6, 13], [5, 12, 15])


@given(st.lists(st.sampled_from(["the", ".", ",", "\x00", "[SEP]", "antidisestablishmentarianism" * 3]), max_size=400))
def test_windows_hold_each_word_once(pieces, words):
    windows = list(pieces.windows(words))
    assert all(len(window.pieces) <= WINDOW for window in windows)
    assert sum(len(window.firsts) for window in windows) == len(words)


def test_windows_end_where_sentences_do(pieces):
    sentence = ["The", "dog", ",", "they", "say", ",", "barked", "at", "us", "again", "."]
    lengths = [len(window.firsts) for window in pieces.windows(sentence * 40)]
    assert len(lengths) > 2 and not any(length % len(sentence) for length in lengths)


@given(st.integers(1, 60), st.data())
def test_a_window_around_an_idiom_keeps_all_of_its_words(pieces, length, data):
    words = [str(number) for number in range(length)]
    marked = sorted(data.draw(st.sets(st.integers(0, length - 1), min_size=1, max_size=4)))
    (whole,) = pieces.windows(words, idiom=marked)
    cut = around_idiom(whole, 20)
    assert cut.pieces[cut.firsts].tolist() == whole.pieces[whole.firsts[marked]].tolist()
    assert len(cut.pieces) >= min(20, len(whole.pieces)) and cut.pieces[-1] == whole.pieces[-1]


def test_capitals_count_only_among_small_letters(pieces):
    def shapes(text):
        return next(pieces.windows(text.split())).shapes.tolist()

    assert shapes("THEY TOLD US") == shapes("they told us") != shapes("they told US")


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ('It failed. "We stopped." Then we left.', ['"', "Then"]),
        ("See fig. three, the dept. head, chapter. 5 and example.org today.", []),
    ],
)
def test_a_sentence_surely_ends_at_some_full_stops(text, starts):
    words = split(text)
    assert [words.texts[word] for word in sentence_ends(words, 0, len(words.texts))] == starts
