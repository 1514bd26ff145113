import pickle

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred import InputError
from spacy_verbpred.encoder import Encoder
from spacy_verbpred.encoder.trees import rooted

nlp = spacy.blank("en")
WORDS = ["She", "ate", "it", "dogs", "blorked", "unzipping", "."]  # of one piece and of several


@pytest.fixture(scope="module")
def encoder():
    return Encoder.load()


def read(encoder, text):
    reading = encoder.read(nlp(text))
    return reading, {reading.tree.text(word): word for word in range(len(reading.tree.head))}


def test_the_tree_is_in_spacys_scheme(encoder):
    reading, at = read(encoder, "Maria Lopez was proud of the bridges.")
    tree = reading.tree
    arcs = [(tree.strings[relation], tree.text(head)) for relation, head in zip(tree.dep, tree.head, strict=True)]
    assert arcs[:5] == [("compound", "Lopez"), ("nsubj", "was"), ("ROOT", "was"), ("acomp", "was"), ("prep", "proud")]
    assert [tree.lemma(at[word]) for word in ("was", "bridges")] == ["be", "bridge"]


def test_arguments_are_in_the_active_voice(encoder):
    reading, at = read(encoder, "The fence was painted by two boys.")
    verb = at["painted"]
    assert (reading.subjects[verb], reading.objects[verb], reading.passives) == ([at["boys"]], [at["fence"]], {verb})


@pytest.mark.parametrize(
    ("text", "verb", "synset"),
    [
        ("The wedding took place in June.", "took", "happen.v.01"),
        ("He turned the radio off.", "turned", "switch_off.v.01"),
        ("She plays the piano.", "plays", "play.v.03 play.v.06 play.v.07"),
    ],
)
def test_a_verbs_meaning_comes_from_its_context(encoder, text, verb, synset):
    reading, at = read(encoder, text)
    meanings = reading.meanings(at[verb])
    assert encoder.meanings[meanings[0][0]][1] in synset.split()
    assert sum(chance for _, chance in meanings) == pytest.approx(1)


def test_a_new_verb_has_a_lemma_and_no_meanings(encoder):
    reading, at = read(encoder, "They have blorked the server.")
    assert (reading.tree.lemma(at["blorked"]), reading.meanings(at["blorked"])) == ("blork", [])


def test_a_pronoun_points_into_an_earlier_window(encoder):
    text = "My sister lives by the sea. " + "The waves are high, and the wind is cold. " * 12 + "She likes that."
    reading, at = read(encoder, text)
    assert max(reading.antecedents[at["She"]], key=lambda found: found[1])[0] == at["sister"]


@given(st.text(max_size=60))
def test_any_text_is_read(encoder, text):
    reading = encoder.read(nlp(text))
    assert len(reading.happened) == len(reading.tree.head) and all(0 <= chance <= 1 for chance in reading.happened)


@given(st.integers(1, 30), st.integers(0, 1000))
def test_every_word_leads_to_a_root(length, seed):
    scores = np.random.default_rng(seed).normal(size=(length, length))
    heads = rooted(scores)
    for word in range(length):
        for _ in range(length):
            word = heads[word]
        assert heads[word] == word


def test_a_ring_is_broken_where_that_costs_least():
    assert rooted(np.array([[0.0, 9, 0], [5, 0, 4], [0, 0, 9]])) == [1, 2, 2]


def test_an_idiom_is_labelled_by_its_context(encoder):
    texts = "The ship broke the ice in the frozen bay .", "His joke broke the ice at the meeting ."
    literal, figurative = encoder.literal_odds((text.split(), [2, 4]) for text in texts)
    assert literal > figurative


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join), min_size=2, max_size=12))
def test_texts_that_share_a_run_read_as_they_do_alone(encoder, texts):
    def everything(reading):
        vectors = [reading.sense_vector(word).tolist() for word in range(len(reading.happened))]
        return reading.tree.head, reading.tree.dep, reading.subjects, reading.happened, reading.antecedents, vectors

    docs = list(nlp.pipe(texts))
    assert list(map(everything, encoder.read_all(docs))) == [everything(encoder.read(doc)) for doc in docs]


def test_threads_change_no_result(encoder):
    text = "The board, which met on Monday, refused to fire him."
    assert read(Encoder.load(threads=2), text)[0].happened == read(encoder, text)[0].happened
    assert pickle.loads(pickle.dumps(encoder)) is encoder
    with pytest.raises(InputError, match="threads=0"):
        Encoder.load(threads=0)
