import pytest

from spacy_verbpred.studies.alignment import align


def shown(utterance, full, nlp):
    marks = {"omitted": "[{}]", "pronoun": "<{}>"}
    return " ".join(
        marks.get(sentence.realised_as.get(word.token), "{}").format(word.text)
        for sentence in align(nlp(utterance), nlp(full), {"noodle": "pasta"})
        for word in sentence.words
    )


@pytest.mark.parametrize(
    ("utterance", "full", "expected"),
    [
        ("Into the pot!", "Pour the pasta into the pot!", "[pour] [pasta] in.pot"),
        ("INTO THE POT", "Pour the fresh pasta from Italy into the pot now!", "[pour] [pasta] in.pot"),
        ("Pour it into the pot.", "Pour the pasta into the pot.", "pour <pasta> in.pot"),
        ("Pour them in.", "Pour the pasta and the salt into the pot.", "pour <pasta> <salt> [in.pot]"),
        ("The noodles!", "Pour the pasta!", "[pour] pasta"),
        ("Into the pot, the pasta", "Pour the pasta into the pot.", "[pour] pasta in.pot"),
        ("A resteraunt, please.", "I want a restaurant that serves rice.", "[want] restaurant"),
        ("I need something cheap.", "I need a cheap restaurant.", "need cheap <restaurant>"),
        ("What is the address?", "What is the address of the hotel?", "address"),
        ("Salt the water.", "Salt the water with salt.", "salt water [with.salt]"),
    ],
)
def test_only_a_missing_verb_or_argument_is_an_omission(parser, utterance, full, expected):
    assert shown(utterance, full, parser) == expected


def test_german_omissions(german):
    full = "Schütte die Nudeln in den Topf!"
    assert shown("In den Topf!", full, german) == "[schütten] [nudel] in.topf"
    assert shown("Schütte sie in den Topf!", full, german) == "schütten <nudel> in.topf"
    assert shown("Die Nudeln!", "Gib mir die Nudeln!", german) == "[geben] nudel"
    assert shown("Die Nudeln!", full, german) == "[schütten] nudel [in.topf]"
