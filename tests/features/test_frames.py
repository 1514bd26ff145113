import numpy as np
import pandas as pd
import pytest
import spacy

from spacy_verbpred.features import to_frame
from spacy_verbpred.rows import COLUMNS


@pytest.mark.parametrize(
    ("per", "docs"),
    [("predicate", [0, 2]), ("idiom", [2]), ("fragment", []), ("word", [0] * 3 + [2] * 5), ("document", [0, 1, 2])],
)
def test_frames(nlp, per, docs):
    frame = to_frame(nlp.pipe(["I ran.", "", "He spilled the beans."]), per)
    assert frame.doc.tolist() == docs
    assert list(frame) == list(to_frame([], per)) == ["doc", *COLUMNS[per]]


def test_frame_values(nlp):
    row = to_frame(nlp("The cat wasn't fed.")).iloc[0]
    assert (row.object, row.object_start, row.lemma, row.negated, row.passive) == ("cat", 4, "feed", True, True)
    assert pd.isna(row.subject_start)


def test_entities_meanings_and_completions_reach_the_tables(nlp):
    doc = nlp("Maria Lopez came. She failed to pay. Who spilled the beans? My brother.")
    pay = to_frame(doc).set_index("lemma").loc["pay"]
    assert (pay.sentence, pay.subject_entity, pay.mood) == ("She failed to pay.", "Maria Lopez", "statement")
    assert pay.p_happened < 0.5 and ".v." in pay.synset
    assert to_frame(doc, "idiom").meaning.tolist() == [doc._.idioms[0].meaning] != [None]
    assert to_frame(doc, "fragment").completion.tolist() == ["My brother spilled the beans."]
    assert to_frame(doc, "document").questions.tolist() == [1]


def test_frames_need_no_parser():
    blank = spacy.blank("en")
    blank.add_pipe("verb_predicate")
    doc = blank("The farmers sold their land. Then they left.")
    assert to_frame(doc).sentence.tolist() == ["The farmers sold their land.", "Then they left."]
    assert to_frame(doc, "document").sentences.tolist() == [2] and to_frame(doc, "word").sentence.max() == 1


def test_a_row_shows_only_the_near_part_of_an_endless_sentence(nlp):
    doc = nlp.make_doc("the dog chased a cat and " * 120)
    for token in doc[1:]:
        token.is_sent_start = False
    shown = to_frame(nlp.get_pipe("verb_predicate")(doc)).sentence
    assert shown.str.len().max() <= 2_002 and shown[len(shown) // 2].count("…") == 2


def test_word_rows_equal_the_attributes_after_merging(nlp):
    doc = nlp("The old dog chased a red car.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
    expected = [token._.context_surprisal or np.nan for token in doc]
    assert to_frame(doc, "word").context_surprisal.tolist() == pytest.approx(expected, nan_ok=True)
