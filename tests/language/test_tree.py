import pytest
import spacy
from spacy.tokens import Doc

from spacy_verbpred.language.tree import Tree, ids, where

VOCAB = spacy.blank("en").vocab


def test_a_tree_has_the_docs_heads_and_offsets():
    tree = Tree.of(Doc(VOCAB, words=["Dogs", "chase", "cats"], heads=[1, 1, 1], deps=["nsubj", "ROOT", "dobj"]))
    assert (tree.head, tree.children) == ([1, 1, 1], [[], [0, 2], []])
    assert (tree.offset, tree.end) == ([0, 5, 11], [4, 10, 15])
    assert (tree.child(1, ids("dobj")), tree.child(1, ids("prep"))) == (2, None)
    assert (where(tree.dep, ids("nsubj dobj")), where(tree.dep, ids(["prep"]))) == ([0, 2], [])


@pytest.mark.parametrize(("word", "lemma"), [("’s", "be"), ("ve", "have"), ("wo", "will"), ("re", "re")])
def test_a_piece_of_a_contraction_has_its_verbs_lemma(word, lemma):
    assert Tree.of(Doc(VOCAB, words=[word], lemmas=[word])).verb_lemma(0) == lemma
