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
        ("I don't sleep at all, of course.", [["I", "sleep", None]]),
        ("Tom went to Paris and Ann to Rome.", [["Tom", "go to", "Paris"], ["Ann", "go to", "Rome"]]),
        ("There is a problem.", [["problem", "be", None]]),
        ("Who did you talk to?", [["you", "talk to", "Who"]]),
        ("I’m happy and it’s good.", [["I", "be", "happy"], ["it", "be", "good"]]),
        ("He didn't eat but drank.", [["He", "eat", None], ["He", "drink", None]]),
        ("That makes them unique.", [["That", "make", "them"], ["That", "make", "unique"]]),
        ("She promised him to come.", [["She", "promise", "him"], ["She", "promise", "come"], ["She", "come", None]]),
        ("We stayed for over a month.", [["We", "stay for", "month"]]),
        ('"No!" shouted the girl.', [["girl", "shout", None]]),
        ("The United States paid.", [["States", "pay", None]]),
        ("He needs to be told.", [["He", "need", "told"], [None, "tell", "He"]]),
    ],
)
def test_all_predicates(either_nlp, text, expected):
    assert triples(either_nlp(text)) == expected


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
        ("The menus are very easy to navigate.", [None, "navigate", "menus"]),
        ("We let him go.", ["We", "let", "him"]),
        ("The guards kept the crowd from entering the hall.", ["crowd", "enter", "hall"]),
        ("She earned a living by selling maps.", ["She", "sell", "maps"]),
        ("He was hurt while lifting a box.", ["He", "lift", "box"]),
        ("The patient was operated on.", [None, "operate on", "patient"]),
        ("I met three pilots, none of whom spoke Dutch.", ["pilots", "speak", "Dutch"]),
        ("The bank accused the clerk of stealing, and refused to pay him.", ["bank", "refuse", "pay"]),
    ],
)
def test_borrowed_arguments(either_nlp, text, expected):
    assert expected in triples(either_nlp(text))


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
        ("Had he known, he would have left.", "know", "if"),
        ("Prices rose, the minister said.", "rise", "say"),
        ("He said that sales may fall and that the board met.", "meet", "say"),
        ("She is going to resign.", "resign", "going to"),
        ("He sold a field to pay his debts.", "pay", "to"),
        ("They have a plan to close the mine.", "close", "plan"),
        ("They accused him of stealing it.", "steal", "accuse"),
    ],
)
def test_modality(either_nlp, text, lemma, modality, request):
    if "a field to pay" in text and either_nlp.get_pipe("verb_predicate").encoder:
        request.applymarker(pytest.mark.xfail(strict=True, reason="The encoder hangs this purpose on the noun."))
    assert of(either_nlp(text), lemma).modality == modality


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the stolen car", [[None, "steal", "car"]]),
        ("the barking dog", [["dog", "bark", None]]),
        ("a man-eating tiger", [["tiger", "eat", "man"]]),
        ("the escaped prisoner", [["prisoner", "escape", None]]),
        ("the broken window", []),
        ("some drinking water", []),
        ("the remaining cars", []),
    ],
)
def test_a_participle_before_a_noun_takes_it_or_is_no_predicate(parse_nlp, phrase, expected):
    assert triples(parse_nlp(f"We found {phrase}."))[1:] == expected


def test_prepositions_that_look_like_verbs_are_no_predicates(either_nlp):
    doc = either_nlp("According to the police, many shops, including ours, closed.")
    assert {p.lemma for p in doc._.predicates} == {"close"}


def test_passive_is_marked(either_nlp):
    doc = either_nlp("The bridge was designed by a student who loved it.")
    assert (of(doc, "design").passive, of(doc, "love").passive) == (True, False)


@pytest.mark.parametrize(
    ("text", "main"),
    [
        ("On Monday he put it on the table.", "it"),
        ("In town she said he left.", "left"),
        ("He ran to school.", "school"),
    ],
)
def test_main_predicate(either_nlp, text, main):
    doc = either_nlp(text)
    assert next(p for p in doc._.predicates if p.main).verb._.predicate.object.text == main
    assert doc[-1]._.predicate is None


def test_an_empty_it_leaves_the_complement_in_its_place(parse_nlp):
    labels = {"deps": ["expl", "ROOT", "acomp"], "pos": ["PRON", "AUX", "ADJ"], "tags": ["PRP", "VBD", "JJ"]}
    doc = Doc(parse_nlp.vocab, words=["It", "was", "risky"], lemmas=["it", "be", "risky"], heads=[1, 1, 1], **labels)
    assert triples(parse_nlp.get_pipe("verb_predicate")(doc)) == [["It", "be", "risky"]]


def test_a_thousand_conjuncts_are_bounded(parse_nlp):
    n = 1000
    doc = Doc(
        parse_nlp.vocab,
        words=["cat"] * n + ["chase"] + ["dog"] * n,
        lemmas=["cat"] * n + ["chase"] + ["dog"] * n,
        heads=[n, *range(n - 1), n, n, *range(n + 1, 2 * n)],
        deps=["nsubj"] + ["conj"] * (n - 1) + ["ROOT", "dobj"] + ["conj"] * (n - 1),
        pos=["NOUN"] * n + ["VERB"] + ["NOUN"] * n,
        tags=["NN"] * n + ["VBP"] + ["NN"] * n,
    )
    assert len(parse_nlp.get_pipe("verb_predicate")(doc)._.predicates) == 100
