import pytest

from spacy_verbpred.language.inflection import forms, guess_lemma, inflect, lemmas, singular, verb_base


@pytest.mark.parametrize(
    "lemma, tag, form",
    [
        ("panic", "VBD", "panicked"), ("hero", "NNS", "heroes"), ("break", "VBN", "broken"),
        ("visit", "VBD", "visited"), ("die", "VBG", "dying"), ("carry", "VBZ", "carries"), ("quit", "VBD", "quit"),
        ("good", "JJR", "better"), ("big", "JJS", "biggest"), ("leaf", "NNS", "leaves"), ("be", "VBZ", "is"),
        ("hope", "VBG", "hoping"), ("hop", "VBG", "hopping"), ("prefer", "VBG", "preferring"),
    ],
)  # fmt: skip
def test_inflects_and_finds_the_way_back(lemma, tag, form):
    assert inflect(lemma, tag) == form
    assert lemma in lemmas(form, tag)


def test_new_words_follow_the_spelling_rules():
    assert [inflect("vlog", "VBD"), inflect("rizz", "VBZ"), inflect("yeet", "VBG")] == ["vlogged", "rizzes", "yeeting"]


def test_forms_hold_every_spelling_and_no_misspelling():
    assert forms("panic", "verb") == {"panic", "panics", "panicked", "panicking"}
    assert forms("travel", "verb") >= {"traveled", "travelled"}
    assert forms("be", "verb") == {"be", "am", "is", "are", "was", "were", "been", "being"}


def test_the_commonest_lemma_comes_first():
    verbs = ["underwent", "rebuilding", "developed", "installed", "putting", "singing", "used"]
    assert list(map(verb_base, verbs)) == ["undergo", "rebuild", "develop", "install", "put", "sing", "use"]
    assert list(map(singular, ["taxes", "movies", "leaves", "bases"])) == ["tax", "movie", "leaf", "base"]


def test_the_lemma_of_a_new_word_is_guessed():
    assert [guess_lemma("zorped", "VBD", known) for known in ((), ["zorpe"])] == ["zorp", "zorpe"]


def test_bases():
    assert [verb_base(word) for word in ("went", "found", "hoping", "are", "table", "zzzed")] == [
        "go", "found", "hope", "be", "table", "zzzed",
    ]  # fmt: skip
    assert [singular(word) for word in ("beans", "feet", "news", "glass", "ponies")] == [
        "bean", "foot", "news", "glass", "pony",
    ]  # fmt: skip
