import sys

import networkx
import pandas as pd
import pytest
import spacy

from spacy_verbpred import InputError
from spacy_verbpred.cli.annotating import pipeline

SPEECHES = [
    ["date", "Party", "text"],
    ["03/02/2023", "Red", "Maria Lopez hired Tom Reed. We thanked Maria Lopez."],
    ["25/02/2023", "red ", "Ms. Lopez fired Tom Reed."],
    ["01/03/2023", "Blue", "We did not thank Tom Reed."],
    ["02/03/2023", "Blue", "The mayor spilled the beans."],
    ["", "", ""],
]


@pytest.fixture
def actors(cli, table):
    def run(*options, file=None):
        cli("actors", file or table(SPEECHES), "-o", "out.csv", *options)
        return pd.read_csv("out.csv")

    return run


def test_posts_need_no_parser(actors, table, monkeypatch):
    monkeypatch.setattr(pipeline, "load_pipeline", lambda name: spacy.blank(name.removeprefix("blank:")))
    found = actors("--social", file=table([["text"], ["we thanked u"]]))
    assert sorted(zip(found.entity, found.role, strict=True)) == [("we", "subject"), ("you", "object")]


def test_names_merge_across_shards(actors, small_shards):
    found = actors("--per", "entity").set_index("entity")
    assert found.loc["Maria Lopez", ["count", "as_subject", "texts"]].tolist() == [3, 2, 2]
    assert found["count"]["Tom Reed"] == 2
    assert actors("--per", "entity", "--happened", "any").set_index("entity")["count"]["Tom Reed"] == 3


def test_groups_and_periods(actors):
    by_party = actors("--per", "role", "--by", "party").query("entity == 'Maria Lopez' and role == 'subject'")
    assert by_party[["party", "count"]].values.tolist() == [["Blue", 0], ["Red", 2]]
    assert by_party.rate.tolist() == pytest.approx([0, 2 / 14 * 10_000]) and (by_party.rate_high > by_party.rate).all()
    by_month = actors("--per", "entity", "--by", "date", "--period", "month").query("entity == 'Tom Reed'")
    assert by_month[["date", "count"]].values.tolist() == [["2023-02", 2], ["2023-03", 0]]


def test_the_table_of_spellings_can_be_corrected_and_given_back(actors, table, tmp_path):
    file = table([*SPEECHES, ["", "", "@maria_lopez hired a nurse."]])
    spellings = actors("--per", "spelling", file=file)
    assert spellings.entity[spellings.spelling == "'@maria_lopez"].tolist() == ["Maria Lopez"]
    spellings.loc[spellings.spelling.isin(["'@maria_lopez", "mayor"]), "entity"] = "the city"
    spellings.to_csv(tmp_path / "names.csv", index=False, sep=";")
    assert actors("--per", "entity", "--merges", "names.csv", file=file).set_index("entity")["count"]["the city"] == 2


def test_a_lexicon(actors, table):
    lexicon = table([["verb", "power"], ["hires", "power_agent"], ["fires", "power_agent"]], "lexicon.csv")
    found = actors("--per", "entity", "--lexicon", lexicon, "--no-extend").set_index("entity")
    assert found.power[["Maria Lopez", "Tom Reed"]].tolist() == [1, -1] and pd.isna(found.power["we"])


def test_idioms_count_by_their_meaning(actors):
    found = actors("--idioms")
    assert found.verbs[found.entity == "mayor"].tolist() == ["spill the beans (1)"] and "bean" not in set(found.entity)


def test_graphs_and_figures(cli, table, tmp_path):
    file = table([*SPEECHES, ["", "", "A\x01B <Corp> hired Ann Cole."]])
    for name, read in (("g.graphml", networkx.read_graphml), ("g.gexf", networkx.read_gexf)):
        cli("actors", file, "-o", name)
        assert read(name)["Maria Lopez"]["Tom Reed"]["weight"] == 2
    cli("actors", file, "--by", "party", "-o", "figure.svg")
    assert "Maria Lopez" in (tmp_path / "figure.svg").read_text("utf-8")


def test_annotated_docs_give_the_same_table(cli, actors, table):
    cli("annotate", table(SPEECHES), "-o", "docs.spacy")
    assert actors("--by", "party", file="docs.spacy").equals(actors("--by", "party", "--idioms"))


def test_a_terminal_gets_columns_and_a_pipe_gets_csv(cli, table, capfd, monkeypatch):
    cli("actors", table(SPEECHES))
    assert capfd.readouterr().out.startswith("entity,role,label,count,")
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "95")
    cli("actors", table(SPEECHES))
    lines = capfd.readouterr().out.splitlines()
    assert lines[0].split()[:6] == ["entity", "role", "label", "count", "texts", "verbs"] and max(map(len, lines)) <= 95


@pytest.mark.parametrize(
    "options, message",
    [
        (["--by", "speaker"], "No column is 'speaker'"),
        (["--period", "year"], "needs --by"),
        (["--by", "party", "--period", "year"], "line 2: can't tell the year of 'Red'"),
        (["--by", "date", "--period", "day", "--month-first"], "line 3"),
        (["--by", "party", "-o", "g.gexf"], "--per pair"),
        (["--per", "spelling", "--by", "party"], "without --by"),
        (["--lexicon", "posts.csv"], "column named verb"),
        (["--merges", "missing.csv"], "missing.csv"),
        (["--merges", "names.csv", "-o", "names.csv"], "would replace"),
        (["-o", "out.doc"], ".graphml"),
    ],
)
def test_faults_are_named_before_any_text_is_annotated(cli, table, monkeypatch, options, message):
    monkeypatch.setattr(pipeline, "annotate", lambda *_: pytest.fail("annotated"))
    table([["spelling", "entity"], ["a", "b"]], "names.csv")
    with pytest.raises(InputError, match=message):
        cli("actors", table(SPEECHES), *options)
