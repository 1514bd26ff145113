import pytest


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("The mayor cut taxes.", {"cut": "statement"}),
        ("Did she sign it and send it?", {"sign": "question", "send": "question"}),
        ("Do you want to leave?", {"want": "question", "leave": "question"}),
        ("Who broke the vase that I made?", {"break": "question", "make": "statement"}),
        ("why would anyone buy this", {"buy": "question"}),
        ('"Did he go?" she asked.', {"go": "question", "ask": "statement"}),
        ("Never did he pay.", {"pay": "statement"}),
        ("Please close the door and sit down.", {"close": "command", "sit down": "command"}),
        ("If you like it, buy it.", {"like": "statement", "buy": "command"}),
        ("Thank you.", {"thank": "statement"}),
    ],
)
def test_mood(either_nlp, text, moods):
    assert {p.lemma: p.mood for p in either_nlp(text)._.predicates} == moods
