"""The shipped table's senses and clusters."""

from pathlib import Path

import pytest
import srsly

from spacy_verbpred.predicates.table import PredicateTable, verb_of

CASES = list(srsly.read_jsonl(Path(__file__).with_name("senses.jsonl")))
FIRST_RELEASE = Path(__file__).parents[1] / "stored" / "format-1" / "pipeline" / "verb_predicate" / "table.zip"


@pytest.fixture(scope="module")
def table():
    return PredicateTable.load()


def starred(nlp, text):
    return next(found for found in nlp(text.replace("*", ""))._.predicates if found.start == text.index("*"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_a_verbs_cluster_follows_its_use(encoder_nlp, case):
    own, near, far = (starred(encoder_nlp, case[name]).cluster for name in ("text", "near", "far"))
    assert own == near != far


@pytest.mark.parametrize(
    ("before", "text"),
    [
        ("The team beat its rivals.", "*Beat the eggs."),
        ("He fired the gun.", "They *fired the manager."),
        ("She runs in the park.", "He *runs a small company."),
        pytest.param(
            "They played football.",
            "She *played the violin.",
            marks=pytest.mark.xfail(strict=True, reason="The encoder reads the football as music too."),
        ),
    ],
)
def test_a_nearby_use_does_not_lend_its_sense(encoder_nlp, before, text):
    doc = encoder_nlp(f"{before} {text.replace('*', '')}")
    assert doc._.predicates[0].cluster != doc._.predicates[-1].cluster == starred(encoder_nlp, text).cluster


@pytest.mark.parametrize(
    "opposites",
    ["love hate", "praise criticize", "win lose", "help hurt", "improve worsen", "please annoy", "buy sell"],
)
def test_opposites_share_no_cluster(table, opposites):
    one, other = (table.classes(table.sense_numbers[f"{verb}.1"]) for verb in opposites.split())
    assert one[1] != other[1] and one[3] != other[3]


@pytest.mark.parametrize(("verb", "polarity"), [("admire", 1), ("insult", -1), ("walk", 0), ("bamboozle", -1)])
def test_polarity(table, verb, polarity):
    assert table.polarities[table.sense_numbers[f"{verb}.1"]] == polarity


def test_meanings_of_one_sense_count_together(table):
    senses = table.meaning_senses
    first = next(i for i in range(len(senses)) if senses[i] != senses[i + 1] == senses[i + 2])
    assert table.sense_in_context([(first, 0.4), (first + 2, 0.35), (first + 1, 0.25)]) == (
        senses[first + 1],
        first + 2,
    )
    assert table.sense_in_context([(first, 0.6), (first + 1, 0.4)]) == (senses[first], first)
    assert table.sense_in_context([]) is None


def test_a_synset_has_a_sense_in_any_table(table):
    assert table.clusters[table.sense_of_synset("unwrap.v.02")] == table.clusters[table.sense_numbers["reveal.1"]]
    assert table.sense_of_synset("dog.n.01") is None
    first = PredicateTable.load(FIRST_RELEASE)
    assert first.encoder is None and verb_of(first.senses[first.sense_of_synset("eat.v.01")]) == "eat"


def test_the_table_holds_the_shipped_encoders_meanings(table, encoder_nlp):
    encoder = encoder_nlp.get_pipe("verb_predicate").encoder
    assert [verb_of(table.senses[sense]) for sense in table.meaning_senses] == [verb for verb, _ in encoder.meanings]
