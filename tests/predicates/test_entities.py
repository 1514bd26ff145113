import pytest
import spacy

from spacy_verbpred import add_social_text


def last(nlp, text):
    return nlp(text)._.predicates[-1].verb._.predicate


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
