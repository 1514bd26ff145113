import pytest
import spacy
from spacy.tokens import Doc

from spacy_verbpred import add_social_text
from spacy_verbpred.language.tree import Tree
from spacy_verbpred.predicates.entities import Entities
from spacy_verbpred.predicates.referents import Resolver


def last(nlp, text):
    return nlp(text)._.predicates[-1].verb._.predicate


@pytest.mark.parametrize(
    ("text", "verb", "subject", "target"),
    [
        ("The old mayor of Leeds opened a new bridge.", "opened", "The old mayor of Leeds", "a new bridge"),
        ("The cook, a tall man, bought red apples and pears.", "bought", "The cook", "red apples"),
        ("The woman who called sold a box of pens and pencils.", "sold", "The woman", "a box of pens and pencils"),
        ("She said that the old roof was leaking.", "said", "She", "that the old roof was leaking"),
        ("Many pets, including cats, carry fleas.", "carry", "Many pets", "fleas"),
        ("My brother's dog ate the cake.", "ate", "My brother's dog", "the cake"),
    ],
)
def test_phrases(either_nlp, text, verb, subject, target):
    predicate = next(token for token in either_nlp(text) if token.text == verb)._.predicate
    assert (predicate.subject_span.text, predicate.object_span.text) == (subject, target)


@pytest.mark.parametrize(
    ("text", "subject", "target"),
    [
        ("Hundreds of angry nurses blocked the main roads.", "nurse", "road"),
        ("Russian soldiers arrested two police officers.", "Russian soldier", "police officer"),
        ("Low-income seniors bought all sorts of vegetables.", "low-income senior", "vegetable"),
        ("A number of farmers sell a wide range of cheeses.", "farmer", "cheese"),
        ("The number of farmers worries the bank.", "number", "bank"),
        ("The people thanked us.", "people", "we"),
        ("Senator John Kerry spoke. The press praised Mr. Kerry.", "press", "John Kerry"),
        ("Kerry spoke. The press praised John Kerry. Kerry thanked me.", "John Kerry", "I"),
        ("Tom Reed met Ann Reed. Reed signed the lease.", "Reed", "lease"),
        ("Mr. Reed came with Mrs. Reed. Mrs. Reed thanked Mr. Reed.", "Mrs. Reed", "Mr. Reed"),
        ("They flew to New Mexico. Mexico closed the border.", "Mexico", "border"),
        ("The International Monetary Fund met. The IMF blamed China.", "International Monetary Fund", "China"),
        ("The Bank of England raised rates.", "Bank of England", "rate"),
        ("My sister, Ann, sells maps.", "Ann", "map"),
        ("This is wonderful.", None, None),
    ],
)
def test_entities(either_nlp, text, subject, target):
    predicate = last(either_nlp, text)
    assert (predicate.subject_entity, predicate.object_entity) == (subject, target)


@pytest.mark.parametrize(
    "amount", ["a sort of", "two kinds of", "a lot of", "tons of", "a piece of", "a great deal of"]
)
def test_a_kind_or_amount_has_the_type_of_its_noun(either_nlp, amount):
    types = either_nlp.get_pipe("verb_predicate").types
    assert types.is_a(last(either_nlp, f"I ate {amount} cheese.").object_type, "food")


def test_a_handle_is_its_own_entity():
    nlp = add_social_text(spacy.load("en_core_web_sm"))
    nlp.add_pipe("verb_predicate", config={"method": "encoder"})
    assert last(nlp, "i luv @bob").object_entity == "@bob"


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
