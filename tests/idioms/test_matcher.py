from pathlib import Path

import pytest
import srsly

from spacy_verbpred.idioms import matcher
from spacy_verbpred.idioms.lexicon import Entry
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.patterns import compile_pattern
from spacy_verbpred.idioms.words import Words

CASES = list(srsly.read_jsonl(Path(__file__).with_name("cases.jsonl")))
PAPER = [
    ("They backed the wrong horse.", "back the wrong horse"),
    ("He bit off more than he could chew.", "bite off more than you can chew"),
    ("She bit her tongue.", "bite your tongue"),
    ("He blows his own trumpet.", "blow your own trumpet"),
    ("He was bouncing off the walls with joy.", "bounce off the walls"),
    ("We broke the ice.", "break the ice"),
    ("You dropped the ball.", "drop the ball"),
    ("I got my feet wet.", "get your feet wet"),
    ("They passed the buck.", "pass the buck"),
    ("She is playing with fire.", "play with fire"),
    ("He pulled the trigger.", "pull the trigger"),
    ("Don't rock the boat.", "rock the boat"),
    ("Nothing is set in stone.", "set in stone"),
    ("She spilt the beans.", "spill the beans"),
    ("They swept the problem under the carpet.", "sweep under the carpet"),
    ("He swam against the tide.", "swim against the tide"),
    ("She tore her hair out.", "tear one's hair out"),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_shared_cases(find, case, request):
    if case["kind"] == "literal time phrase":
        request.applymarker(pytest.mark.xfail(reason="The model reads this 'at the end of the day' as figurative."))
    labels = [found.label for found in find(case["text"]) if found.idiom == case["idiom"]]
    assert labels == ([case["label"]] if case["label"] else [])


@pytest.mark.parametrize(("text", "idiom"), PAPER)
def test_finds_the_papers_idioms(find, text, idiom):
    assert [found.idiom for found in find(text)] == [idiom]


@pytest.mark.parametrize(
    ("text", "span", "idiom"),
    [
        ("HE KICKED THE BUCKET", "KICKED THE BUCKET", "kick the bucket"),
        ("He was kickin' the bucket.", "kickin' the bucket", "kick the bucket"),
        ("She broke\u00a0the \t ice.", "broke\u00a0the \t ice", "break the ice"),
        ("A state‑of‑the‑art lab opened.", "state‑of‑the‑art", "state of the art"),
        ("It is an over the counter drug.", "over the counter", "over the counter"),
        ("Don’t pull James’ leg.", "pull James’ leg", "pull someone's leg"),
        ("It gave the new tenant the creeps.", "gave the new tenant the creeps", "give someone the creeps"),
        ("We were taken for a ride.", "taken for a ride", "take someone for a ride"),
        ("Does that ring any bells?", "ring any bells", "ring a bell"),
        ("Please bear that in mind.", "bear that in mind", "bear in mind"),
        ("He rolled his sleeves up.", "rolled his sleeves up", "roll up your sleeves"),
        ("The cat was let out of the bag.", "The cat was let out of the bag", "let the cat out of the bag"),
        ("The hatchet that they buried is forgotten.", "The hatchet that they buried", "bury the hatchet"),
        ("Do me a favor and leave.", "Do me a favor", "do me a favour"),
        ('We are in "hot water" now.', 'in "hot water', "in hot water"),
        ("He fell for it hook, line and sinker.", "hook, line and sinker", "hook, line, and sinker"),
        ("He is giving everyone grief.", "giving everyone grief", "give someone grief"),
        ("We were at our wits’ end.", "at our wits’ end", "at one's wits' end"),
        ("They laughed behind their backs.", "behind their backs", "behind someone's back"),
        ("She never bats an eye.", "never bats an eye", "not bat an eye"),
    ],
)
def test_variants(find, text, span, idiom):
    assert [(found.span.text, found.idiom) for found in find(text)] == [(span, idiom)]


@pytest.mark.parametrize(
    "text",
    [
        "He sat in the red car.",
        "Break the ice cream into lumps.",
        "There is a spot on the wall.",
        "I am going to turn left.",
        "The house was handed down to her.",
        "She kicked the ball and filled the bucket.",
        "They lost half of the plot.",
        "The sugar is in the blood.",
        "A stone hurt my foot.",
        "He put it in these plastic bags.",
        "She pulled the leg of the table.",
        "She closed her book.",
        "He fell and broke a leg.",
        "Things got even worse.",
        "I saw her in my dream.",
        "Please open the book now.",
        "I can tell by the way you walk.",
        "I can't even find my keys.",
        "My worst fear is spiders.",
        "We are gonna figure it out.",
        "He tied a towel around his head.",
        "The cup stood on the edge of the table.",
        "The books are on the library shelves.",
        "Write to letters@example.com or see https://example.com/break-the-ice for more.",
    ],
)
def test_rejects_chance_neighbours(find, text):
    assert find(text) == []


def test_the_longer_of_two_overlapping_idioms_wins(find):
    assert [found.idiom for found in find("Keep your eye on the ball.")] == ["keep your eye on the ball"]


def test_tokens_show_where_nothing_can_be_found(parser, pipe):
    texts = [case["text"] for case in CASES if case["label"]] + [text for text, _ in PAPER]
    assert all(pipe.may_hold(parser.make_doc(text)) for text in texts)
    assert not any(pipe.may_hold(parser.make_doc(text)) for text in ["", "Cats chase mice.", "Weather is under study."])


def test_finds_idioms_in_merged_tokens(parser, pipe):
    doc = parser("At the end of the day, we broke the ice.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:6])
    assert [found.span.text for found in pipe(doc)._.idioms] == ["At the end of the day", "broke the ice"]


def test_the_lexicon_is_large(pipe):
    assert len(pipe.idioms) >= 2500


def test_only_idioms_whose_words_are_all_there_are_compiled(parser, monkeypatch):
    large = Matcher(ranks={"break": 1, "skate": 2, "ice": 3})
    large.add(map(Entry, ["break the ice", "skate on ice", *(f"break the ice{number}" for number in range(500))]))
    compiled = []
    monkeypatch.setattr(matcher, "compile_pattern", lambda text: compiled.append(text) or compile_pattern(text))
    assert len(Matcher(large.entries, large.anchors)(Words(parser("We broke the ice on Monday.")))) == 1
    assert compiled == ["break the ice"]
