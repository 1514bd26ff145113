import tracemalloc
from pathlib import Path

import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_verbpred import InputError, actor_graph, actors, plot_actors
from spacy_verbpred.agency import corpus
from spacy_verbpred.agency.acts import Account, Act, Party

TEXTS = [
    "Maria Lopez hired Tom Reed and Ann Cole in May.",
    "Tom Reed was fired by Ms. Lopez. Lopez hired a nurse.",
    "The United States recognised South Korea.",
    "",
]


@pytest.fixture(scope="module")
def docs(nlp):
    return list(nlp.pipe(TEXTS))


def counted(docs, **options):
    table = actors(docs, per="role", **options)
    return dict(zip(zip(table.entity, table.role, strict=True), table["count"], strict=True))


def test_a_row_for_each_entity_role_and_label(docs):
    table = actors(iter(docs))
    assert table.columns.tolist() == ["entity", "role", "label", "count", "texts", "verbs", "others", "spellings"]
    label, others = docs[0]._.predicates[0].label, "Ann Cole (1); Tom Reed (1); nurse (1)"
    assert table.iloc[0, :-1].tolist() == ["Maria Lopez", "subject", label, 2, 2, "hire (2)", others]
    assert "Lopez" in table.spellings[0] and not table.duplicated(["entity", "role", "label"]).any()
    assert actors(docs, coarse=True).label[0] == docs[0]._.predicates[0].coarse_label
    assert counted(docs) == {
        ("Maria Lopez", "subject"): 3,
        ("Tom Reed", "object"): 2,
        ("Ann Cole", "object"): 1,
        ("nurse", "object"): 1,
        ("United States", "subject"): 1,
        ("South Korea", "object"): 1,
    }


@pytest.mark.parametrize(
    "text",
    [
        "The mayor did not close the school.",
        "The mayor refused to close the school.",
        "The mayor will close the school.",
        "Did the mayor close the school?",
        "Close the school!",
        "If the mayor closes the school, it hurts.",
    ],
)
def test_only_what_happened_counts_unless_asked(nlp, text):
    doc, row = nlp(text), ("school", "object")
    assert row not in counted(doc) and counted(doc, happened="no")[row] == counted(doc, happened="any")[row] == 1


@pytest.mark.parametrize(
    "text, subjects, objects",
    [
        ("The mayor managed to close the school.", "mayor", "school"),
        ("The nurse gave the patient a pill in the morning.", "nurse", "patient pill"),
        ("The crowd shouted at the driver in the street.", "crowd", "driver"),
        ("The guests were doctors, and the host laughed.", "host", ""),
        ("It surprised me, and we thanked you.", "we", "I you"),
        ("The farmers said that something broke.", "farmer", ""),
    ],
)
def test_who_has_a_role(nlp, text, subjects, objects):
    roles = {"subject": subjects, "object": objects}
    assert set(counted(nlp(text))) == {(entity, role) for role in roles for entity in roles[role].split()}


def test_the_graph(docs):
    graph = actor_graph(docs)
    assert graph["Maria Lopez"]["Tom Reed"] == {"weight": 2, "texts": 2, "verbs": "fire (1); hire (1)"}
    assert graph.nodes["Maria Lopez"] == {"as_subject": 3, "as_object": 0} and graph.number_of_edges() == 4


def test_merges_can_be_seen_and_corrected(docs):
    spellings = actors(docs, per="spelling")
    assert set(spellings.entity[spellings.reason != ""]) == {"Maria Lopez"}
    spellings.loc[spellings.reason != "", "entity"] = "Eva Lopez"
    found = counted(docs, merges=spellings)
    assert (found["Maria Lopez", "subject"], found["Eva Lopez", "subject"]) == (1, 2)
    assert counted(docs, merges={"nurse": "Tom Reed"})["Tom Reed", "object"] == 3


def test_groups_come_from_a_column_or_from_user_data(docs):
    years = pd.Series([2001, 2001, 1999, 1999], name="year")
    table = actors(docs, per="entity", by=years)
    assert table.loc[:1, ["year", "entity", "count"]].values.tolist() == [
        [1999, "Maria Lopez", 0],
        [2001, "Maria Lopez", 3],
    ]
    copies = [doc.copy() for doc in docs]
    for doc, year in zip(copies, years, strict=True):
        doc.user_data["year"] = year
    assert actors(copies, per="entity", by="year").equals(table)


def test_the_figure_draws_the_table(docs):
    table = actors(docs * 2, per="role", by=["$a$", "b"] * 4)
    axes = plot_actors(table).axes[0]
    assert axes.containers[0].lines[0].get_ydata().tolist() == table.rate[:2].tolist()
    assert axes.figure.legends[0].get_texts()[0].get_text() == "Maria Lopez, subject"
    bars = plot_actors(actors(docs, per="pair")).axes[0]
    assert bars.patches[0].get_width() == 2 and bars.get_yticklabels()[0].get_text() == "Maria Lopez → Tom Reed"


@pytest.mark.parametrize("per", ["cluster", "role", "entity", "pair"])
def test_no_acts_give_an_empty_table_with_the_same_columns(docs, per):
    options = {"per": per, "lexicon": {"hire": 1}}
    empty = actors([], by=[], **options)
    assert empty.empty and empty.columns.tolist() == actors(docs, by=list("abab"), **options).columns.tolist()


def test_docs_of_format_1():
    path = Path(__file__).parents[1] / "stored" / "format-1" / "docs.spacy"
    docs = list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))
    found = counted(docs, happened="any")
    assert found["Mary Smith", "subject"] == found["child", "subject"] == found["zorblax", "object"] == 1
    assert found.keys() - counted(docs).keys() >= {("Mary Smith", "subject")}  # she didn't


def test_bad_input_is_named(docs):
    for arguments, message in [
        ({"docs": TEXTS}, "nlp.pipe"),
        ({"docs": spacy.blank("en")(TEXTS[0])}, "Doc 0 has no predicates"),
        ({"per": "verb"}, "'pair'"),
        ({"happened": True}, '"any"'),
        ({"by": "party"}, "No Doc has 'party'"),
        ({"by": ["a"]}, "values end after 1"),
        ({"by": range(9)}, "Docs end after 4"),
        ({"merges": {"Lopez": None}}, "'Lopez'.*needs a value"),
        ({"merges": pd.DataFrame({"spelling": ["a", "a"], "entity": ["b", "c"]})}, "Row 2.*both"),
    ]:
        with pytest.raises(InputError, match=message):
            actors(**{"docs": docs} | arguments)


def test_two_tables_are_refused():
    with corpus.Corpus({}) as texts, pytest.raises(InputError, match="different tables"):
        for table in "ab":
            texts.add(Account(1, table, []))


def test_memory_follows_distinct_rows_and_not_texts(monkeypatch):
    monkeypatch.setattr(corpus, "IN_MEMORY", 1)

    def peak(number):
        tracemalloc.start()
        with corpus.Corpus({}) as texts:
            for _ in range(number):
                texts.add(Account(9, None, [Act(0, "win", None, None, None, "win", [Party("we", None, None)], [])]))
            assert texts.frame("cluster")["count"].tolist() == [number]
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(1)
    assert peak(3000) < peak(300) + 50_000
