import pytest
from spacy.tokens import Doc


def triples(doc):
    return [
        [p.subject and p.subject.text, " ".join(filter(None, [p.lemma, p.preposition])), p.object and p.object.text]
        for p in doc._.predicates
    ]


def of(doc, lemma):
    return next(p for p in doc._.predicates if p.lemma == lemma)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave him a book.", [["She", "give", "book"], ["She", "give to", "him"]]),
        ("I gave the book to Mary.", [["I", "give", "book"], ["I", "give to", "Mary"]]),
        ("She was given a book by Ann.", [["Ann", "give", "book"], ["Ann", "give to", "She"]]),
        ("He ran out of the house.", [["He", "run out of", "house"]]),
        ("She washed and dried the dishes.", [["She", "wash", "dishes"], ["She", "dry", "dishes"]]),
        ("She smiled and took his hand.", [["She", "smile", None], ["She", "take", "hand"]]),
        ("There is a problem.", [["problem", "be", None]]),
        ("Who did you talk to?", [["you", "talk to", "Who"]]),
        ("I’m happy and it’s good.", [["I", "be", "happy"], ["it", "be", "good"]]),
        ("He didn't eat but drank.", [["He", "eat", None], ["He", "drink", None]]),
        ("That makes them unique.", [["That", "make", "them"], ["That", "make", "unique"]]),
        ("She promised him to come.", [["She", "promise", "him"], ["She", "promise", "come"], ["She", "come", None]]),
        ("He needs to be told.", [["He", "need", "told"], [None, "tell", "He"]]),
    ],
)
def test_all_predicates(predicates_nlp, text, expected):
    assert triples(predicates_nlp(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The book I want to read is long.", ["I", "read", "book"]),
        ("The cake I baked was good.", ["I", "bake", "cake"]),
        ("The day she left was cold.", ["she", "leave", None]),
        ("We crossed a bridge designed by a student.", ["student", "design", "bridge"]),
        ("He was arrested and charged with fraud.", [None, "charge", "He"]),
        ("He left without paying.", ["He", "pay", None]),
        ("It is hard to say.", [None, "say", None]),
        ("We let him go.", ["We", "let", "him"]),
    ],
)
def test_borrowed_arguments(predicates_nlp, text, expected):
    assert expected in triples(predicates_nlp(text))


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("Nobody saw the thief.", {"see"}),
        ("No dog barked.", {"bark"}),
        ("No one came.", {"come"}),
        ("I saw no dogs.", {"see"}),
        ("I no longer smoke.", {"smoke"}),
        ("I dont like it.", {"like"}),
        ("She neither sang nor danced.", {"sing", "dance"}),
        ("He didn't eat or drink.", {"eat", "drink"}),
        ("He didn't eat but drank.", {"eat"}),
        ("He left without paying.", {"pay"}),
        ("He didn't say she left.", {"say"}),
        ("He not only sang but danced.", set()),
        ("No, I saw the dogs.", set()),
    ],
)
def test_negation(predicates_nlp, text, negated):
    assert {p.lemma for p in predicates_nlp(text)._.predicates if p.negated} == negated


@pytest.mark.parametrize(
    ("text", "lemma", "modality"),
    [
        ("He left.", "leave", None),
        ("He has been leaving.", "leave", None),
        ("He might leave.", "leave", "might"),
        ("I can't swim.", "swim", "can"),
        ("He refused to pay.", "pay", "refuse"),
        ("He refused to pay.", "refuse", None),
        ("She denied that he stole it.", "steal", "deny"),
        ("If it rains, we stay home.", "rain", "if"),
    ],
)
def test_modality(predicates_nlp, text, lemma, modality):
    assert of(predicates_nlp(text), lemma).modality == modality


def test_passive_is_marked(predicates_nlp):
    doc = predicates_nlp("The bridge was designed by a student who loved it.")
    assert (of(doc, "design").passive, of(doc, "love").passive) == (True, False)


@pytest.mark.parametrize(
    ("text", "main"),
    [
        ("On Monday he put it on the table.", "it"),
        ("In town she said he left.", "left"),
        ("He ran to school.", "school"),
    ],
)
def test_main_predicate(predicates_nlp, text, main):
    doc = predicates_nlp(text)
    assert doc[:].root._.predicate.object.text == main
    assert doc[-1]._.predicate is None


def test_a_thousand_conjuncts_are_bounded(predicates_nlp):
    n = 1000
    doc = Doc(
        predicates_nlp.vocab,
        words=["cat"] * n + ["chase"] + ["dog"] * n,
        lemmas=["cat"] * n + ["chase"] + ["dog"] * n,
        heads=[n, *range(n - 1), n, n, *range(n + 1, 2 * n)],
        deps=["nsubj"] + ["conj"] * (n - 1) + ["ROOT", "dobj"] + ["conj"] * (n - 1),
        pos=["NOUN"] * n + ["VERB"] + ["NOUN"] * n,
        tags=["NN"] * n + ["VBP"] + ["NN"] * n,
    )
    assert len(predicates_nlp.get_pipe("verb_predicate")(doc)._.predicates) == 100
