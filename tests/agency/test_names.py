from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred.agency.names import merges


def entities(own=(), **kinds):
    """The spellings of each kind, from the commonest."""
    spellings = [(spelling, kind) for kind, listed in kinds.items() for spelling in listed.split("; ")]
    mentions = {spelling: Counter({kind: 100 - rank}) for rank, (spelling, kind) in enumerate(spellings)}
    return {spelling: merge.entity for spelling, merge in merges(mentions, dict(own)).items()}


@pytest.mark.parametrize(
    "kind, spellings, entity",
    [
        ("person", "@Maria_Lopez; Maria Lopez; MARIA LOPEZ; María López; maria lopez; #MariaLopez", "Maria Lopez"),
        ("person", "Lopez; President Lopez; Ms. Lopez; Maria Lopez; Vice President Maria Lopez", "Maria Lopez"),
        ("person", "John Kennedy; John F. Kennedy; John Fitzgerald Kennedy; Kennedy", "John Kennedy"),
        ("person", "Sen. Okafor; Senator Okafor; Okafor", "Okafor"),
        ("person", "Mr. Smith; John Smith; Smith", "John Smith"),
        ("person", "Ed Miliband; Ed Milliband; Milliband; Miliband", "Ed Miliband"),
        ("person", "okafor; ada okafor", "ada okafor"),
        ("group", "Labour; Labour Party", "Labour"),
        ("person", "O'Neill; O’Neill; Tip O'Neill", "Tip O'Neill"),
        ("place", "U.S.; US; the United States; United States; USA; United States of America", "the United States"),
        ("group", "SNP; S.N.P.; Scottish National Party", "Scottish National Party"),
        ("group", "FBI; Federal Bureau of Investigation", "Federal Bureau of Investigation"),
        ("group", "Acme Inc.; Acme; Acme Corp", "Acme"),
        ("group", "Congress; congress", "Congress"),
        ("group", "Johnson & Johnson; Johnson and Johnson", "Johnson & Johnson"),
    ],
)
def test_spellings_of_one_name_merge(kind, spellings, entity):
    assert set(entities(**{kind: spellings}).values()) == {entity}


@pytest.mark.parametrize(
    "kinds",
    [
        {"person": "Clinton; Bill Clinton; Hillary Clinton"},
        {"person": "Senator Clinton; President Clinton; Bill Clinton"},
        {"person": "Mr. Reed; Ms. Reed; Tom Reed"},
        {"person": "Mrs. Obama; Barack Obama"},
        {"person": "George Bush; George W. Bush; George H. W. Bush; Bush"},
        {"person": "Donald Trump; Donald Trump Jr.; Martin King Jr.; Alfred King Jr."},
        {"person": "Maria; Maria Lopez"},
        {"person": "Paul; Ron Paul; Paul Ryan"},
        {"person": "Americans; African Americans; Secretary; Foreign Secretary; President; Vice President"},
        {"person": "farmer; John Farmer"},
        {"person": "George Washington", "place": "Washington"},
        {"place": "Korea; South Korea; North Korea"},
        {"group": "Apple", "thing": "apple"},
        {"group": "House", "thing": "house"},
        {"group": "AMA; American Medical Association; American Music Academy; AP; Acme Press"},
        {"thing": "C; C++; C#; Mark 1.5; Mark 15; 😀; ..."},
    ],
    ids=str,
)
def test_doubtful_spellings_stay_apart(kinds):
    assert all(spelling == entity for spelling, entity in entities(**kinds).items())


def test_a_rare_rival_does_not_keep_a_surname_from_its_bearer():
    counts = {"Ann Reed": 40, "Reed": 25, "Mr. Reed": 1, "Ms. Reed": 12, "Thanks Reed": 1, "Reed Cole": 1}
    found = merges({spelling: Counter(person=count) for spelling, count in counts.items()}, {})
    assert found["Reed"] == ("Ann Reed", "surname") and found["Thanks Reed"].entity == "Thanks Reed"


def test_the_user_joins_parts_and_renames():
    kinds = {"place": "United States; U.S.; America", "person": "Lopez; LOPEZ; Maria Lopez"}
    joined = entities({"america": "U.S."}, **kinds)
    assert joined["America"] == joined["U.S."] == "United States"
    renamed = entities({"United States": "the nation"}, **kinds)
    assert (renamed["U.S."], renamed["America"]) == ("the nation", "America")
    parted = entities({"Lopez": "Lopez"}, **kinds)
    assert (parted["Lopez"], parted["LOPEZ"], parted["Maria Lopez"]) == ("Lopez", "Lopez", "Maria Lopez")
    assert set(entities({"Maria Lopez": "Lopez"}, person=kinds["person"]).values()) == {"Lopez"}


WORDS = st.sampled_from(["Mr.", "President", "Ann", "W.", "Reed", "REED", "Jr.", "U.S.", "Inc", "the", "@", "’s"])
NAMES = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)


@given(st.dictionaries(NAMES, st.sampled_from(["person", "group", None]), max_size=12), st.randoms())
def test_merging_ignores_order_and_its_own_table_changes_nothing(kinds, random):
    mentions = [(spelling, Counter([kind])) for spelling, kind in kinds.items()]
    found = merges(dict(mentions), {})
    assert all(found[merge.entity].entity == merge.entity for merge in found.values())
    assert merges(dict(random.sample(mentions, len(mentions))), {}) == found
    assert merges(dict(mentions), {spelling: merge.entity for spelling, merge in found.items()}) == found
