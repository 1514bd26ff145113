import pytest
import spacy

from spacy_verbpred.predicates.figurative import link_idioms

COMPONENTS = ["verb_predicate", "idiom_cohesion"]
TEXT = "After hours of questions, the witness finally spilled the beans about the secret plan."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    for name in COMPONENTS:
        nlp.add_pipe(name)
    return nlp


def annotated(nlp, text, order):
    doc = nlp(text, disable=COMPONENTS)
    for name in order:
        nlp.get_pipe(name)(doc)
    return doc


def main(doc, lemma):
    return next(p for p in doc._.predicates if p.lemma == lemma)


@pytest.mark.parametrize("order", [COMPONENTS, COMPONENTS[::-1], COMPONENTS * 2])
def test_an_idiom_gives_its_verb_the_sense_of_its_meaning(nlp, order):
    doc = annotated(nlp, TEXT, order)
    spill, reveal = main(doc, "spill"), main(nlp("The witness revealed the secret plan."), "reveal")
    assert spill.idiom == doc._.idioms[0] and spill.to_dict()["idiom"] == "spill the beans"
    assert (spill.cluster, spill.match, spill.synset) == (reveal.cluster, "idiom", spill.idiom.synset)
    assert (spill.object.text, spill.object_type, spill.object_entity) == ("beans", None, None)
    assert spill.subject_entity == "witness" and reveal.idiom is None


def test_what_fills_a_slot_keeps_its_type(nlp):
    pull = main(nlp("Relax, it was a joke: the salesman took my uncle for a ride."), "take")
    assert pull.idiom and (pull.object.text, pull.object_entity) == ("uncle", "uncle") and pull.object_type


def test_a_use_that_is_no_longer_figurative_is_as_it_was(nlp):
    doc, alone = annotated(nlp, TEXT, COMPONENTS), annotated(nlp, TEXT, COMPONENTS[:1])
    doc._.idioms[0].span[0]._.idiom_record["label"] = "literal"
    link_idioms(doc)
    assert [p.to_dict() for p in doc._.predicates] == [p.to_dict() for p in alone._.predicates]
