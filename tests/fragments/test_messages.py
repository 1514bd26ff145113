import pytest
import spacy

from spacy_verbpred import PipelineError, message
from spacy_verbpred.fragments.messages import sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pour the pasta into the pot!", "pour pasta in.pot"),
        ("Could you please pour the pasta quickly into the pot now?", "pour pasta in.pot"),
        ("Take the plates out of the cupboard.", "take plate out.cupboard"),
        ("Give Ann the salt tomorrow.", "give to.ann salt"),
        ("Season the soup with salt and pepper.", "season soup with.salt with.pepper"),
        ("She turned the stove on.", "turn_on stove"),
        ("We boiled the water for ten minutes last Monday.", "boil water"),
        ("The water is hot.", "water hot"),
        ("I'm going to boil water at 5.", "boil water"),
        ("Let's cook pasta, please.", "cook pasta"),
        ("A table for two, please.", "table for.two"),
        ("Add pasta to water", "add pasta to.water"),
        ("Add eggs to bowl", "add egg to.bowl"),
        ("Go to store", "go to.store"),
        ("Wait for the water to boil.", "wait water boil"),
        ("She lives in the U.S. now.", "live in.us"),
        ("Read https://example.com/a.b 🙂", "read"),
    ],
)
def test_english_messages(parser, text, expected):
    assert " ".join(message(parser(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Schütte die Nudeln in den Topf!", "schütten nudel in.topf"),
        ("Schütt die Nudeln ins Wasser!", "schütten nudel in.wasser"),
        ("Kannst du die Nudeln in den Topf tun?", "nudel in.topf tun"),
        ("Die Nudeln kochen zehn Minuten im Topf.", "nudel kochen in.dat.topf"),
        ("Gib dem Kind den Löffel.", "geben dat.kind acc.löffel"),
        ("Mach den Herd an!", "anmachen acc.herd"),
        ("Ich hätte gerne eine Pizza mit Salami und Pilzen.", "haben pizza mit.salami mit.pilz"),
        ("Die Nudeln sind fertig.", "nudel fertig"),
    ],
)
def test_german_messages(german, text, expected):
    assert " ".join(message(german(text))) == expected


FRAGMENTS = ["Into the pot!", "Another slice?", "The one that I want.", "Went home.", "Because I said so.", "Yes."]
WHOLE = ["Pour the pasta.", "Don't go!", "Clean the bathroom", "Is it hot?", "There is none.", "She left.", "?!", " "]


@pytest.mark.parametrize("text", FRAGMENTS + WHOLE)
def test_english_fragments(parser, text):
    assert [sentence.is_fragment for sentence in sentences(parser(text))] == [text in FRAGMENTS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In den Topf!", True),
        ("Einen Kaffee, bitte.", True),
        ("Salz in den Topf!", True),
        ("Decke den Tisch!", False),
        ("Hol die Teller!", False),
        ("Das Wasser kocht.", False),
    ],
)
def test_german_fragments(german, text, expected):
    assert [sentence.is_fragment for sentence in sentences(german(text))] == [expected]


def test_a_span_has_only_its_own_words(parser):
    doc = parser("Set the table. Pour the pasta into the pot.")
    assert [message(span) for span in (*doc.sents, doc[2:7], doc[3:3])] == [
        ("set", "table"),
        ("pour", "pasta", "in.pot"),
        ("table", "pour", "pasta"),
        (),
    ]


def test_unparsed_and_unsupported_text_is_refused():
    with pytest.raises(PipelineError, match="parser"):
        message(spacy.blank("en")("Pour the pasta."))
    with pytest.raises(PipelineError, match="'fr'"):
        message(spacy.blank("fr")("Verse les pâtes."))
