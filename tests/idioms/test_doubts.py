import pytest


@pytest.mark.parametrize(
    "text",
    [
        "We watched Gone with the Wind last night.",
        "She works at Cold Turkey, a sandwich shop.",
        "They swam in the Red on Sunday.",
        "His favourite song is Under the Weather.",
    ],
)
def test_names_and_titles_are_no_uses(find, text):
    assert find(text) == []


@pytest.mark.parametrize(
    ("text", "idiom"),
    [
        ("Mayor Spills the Beans on Budget\nThe mayor spoke to reporters today.", "spill the beans"),
        ("I told him to BITE THE BULLET and pay.", "bite the bullet"),
        ("He needed some Dutch courage before the speech.", "Dutch courage"),
        ("Cold feet stopped him from signing.", "cold feet"),
    ],
)
def test_other_capitals_hide_nothing(find, text, idiom):
    assert [found.idiom for found in find(text)] == [idiom]


def test_a_loose_form_is_a_use_only_if_it_may_be_figurative(find):
    assert [found.idiom for found in find("The minister rocked the coalition boat.")] == ["rock the boat"]
    assert find("Waves on the lake rocked the little wooden boats.") == []
