from spacy.tokens import Doc

from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.entities import Entities
from spacy_verbpred.predicates.referents import Resolver


def test_pronouns_are_resolved_across_sentences(encoder_nlp):
    doc = encoder_nlp("Maria Lopez opened a clinic. She hired Tom Reed. He thanked her for her help.")
    referents = {token.i: token._.referent.text for token in doc if token._.referent}
    assert list(referents.values()) == ["Maria Lopez", "Tom Reed", "Maria Lopez", "Maria Lopez"]
    assert [doc[i].text for i in referents] == ["She", "He", "her", "her"]


def test_a_pronoun_without_an_antecedent_stays_open(either_nlp):
    doc = either_nlp("He bought a car.")
    assert doc[0]._.referent is None and doc._.predicates[0].subject_entity is None


def resolved(parse_nlp, text, antecedents):
    """With chances given by hand, by token number."""
    entities = Entities(Tree.of(parse_nlp(text)), parse_nlp.get_pipe("verb_predicate").types)
    return {pronoun: referent.entity for pronoun, referent in Resolver(entities).referents(antecedents)}


def test_chances_add_up_by_entity_and_pass_through_pronouns(parse_nlp):
    text = "Bob met Tom Reed. Jim hired Reed. He left. He ran."
    found = resolved(parse_nlp, text, {9: [(0, 0.4), (3, 0.3), (7, 0.3)], 12: [(9, 0.9)]})
    assert found == {9: "Tom Reed", 12: "Tom Reed"}


def test_an_even_split_is_unsure(parse_nlp):
    text = "I met Tom, Bob and Jim on a dark night long ago. He left."
    assert resolved(parse_nlp, text, {14: [(2, 0.3), (4, 0.3), (6, 0.3)]}) == {}


def test_grammar_and_gender_count(parse_nlp):
    assert resolved(parse_nlp, "Bob came. Tom hit him.", {5: [(0, 0.3), (3, 0.7)]}) == {5: "Bob"}
    text = "Bob met Ann. She smiled. He left."
    assert resolved(parse_nlp, text, {4: [(2, 0.9)], 7: [(0, 0.3), (2, 0.7)]}) == {4: "Ann", 7: "Bob"}


def test_they_stands_for_a_list(parse_nlp):
    assert resolved(parse_nlp, "Ann and Bob came. They left.", {5: [(0, 0.9)]}) == {5: "Ann and Bob"}


def test_a_referent_survives_storing_and_is_dropped_when_cut_off(encoder_nlp):
    doc = encoder_nlp("Maria Lopez opened a clinic. She hired a nurse.")
    assert Doc(doc.vocab).from_bytes(doc.to_bytes())[6]._.referent.text == "Maria Lopez"
    part = doc[6:].as_doc(copy_user_data=True)
    assert part[0]._.referent is None and part._.predicates[0].subject_entity == "Maria Lopez"
