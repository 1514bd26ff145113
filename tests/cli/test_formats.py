import csv
import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_verbpred.cli.annotating import outputs, pipeline
from spacy_verbpred.cli.annotating.settings import Settings
from spacy_verbpred.errors import InputError
from spacy_verbpred.files.writing import spreadsheets

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@alice hi", " =A1", "\t=A1", '=HYPERLINK("x")']
PLAIN = ["-3", "+1.5", "-0,5", "-1e-3", "-", "a=b", "007"]
READERS = {
    "csv": lambda name: pd.read_csv(name, dtype={"id": str, "label": str}),
    "tsv": lambda name: pd.read_csv(name, sep="\t", dtype={"id": str, "label": str}),
    "xlsx": lambda name: pd.read_excel(name, dtype={"id": str, "label": str}),
    "parquet": pd.read_parquet,
}


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    ("per", "column", "ids", "values"),
    [
        ("document", "predicates", ["007", "008", "009"], [2, 0, 2]),
        ("predicate", "lemma", ["007", "007", "009", "009"], ["beat", "spill", "call", "leave"]),
        ("idiom", "idiom", ["007"], ["spill the beans"]),
        ("word", "word", ["007"] * 13 + ["009"] * 13, ["The", "team", "beat"]),
    ],
)
def test_tables(cli, table, small_shards, kind, per, column, ids, values):
    cli("annotate", table(), "-o", f"out.{kind}", "--per", per)
    frame = READERS[kind](f"out.{kind}")
    assert list(frame.columns[:4]) == ["id", "text", "label", "doc"] and frame.label[0] == "très bien"
    assert (list(frame.id), list(frame[column][: len(values)])) == (ids, values)
    assert ("verbpred_label" in frame) == (per in ("predicate", "idiom"))


def test_a_table_has_a_row_per_document_that_lists_what_was_found(cli, table):
    cli("annotate", table(), "-o", "out.csv")
    frame = pd.read_csv("out.csv")
    assert frame.idioms_found[0] == "spill the beans (figurative)" and frame.typed_verbs[2].startswith("not call(")


@pytest.mark.parametrize("kind", [*READERS, "jsonl", "spacy"])
def test_no_rows_give_a_file_that_opens(cli, table, kind):
    cli("annotate", table([["id", "text"]]), "-o", f"out.{kind}")
    read = READERS | {"jsonl": lambda name: Path(name).read_text(), "spacy": DocBin().from_disk}
    assert len(read[kind](f"out.{kind}")) == 0


def test_formulas_stay_text(cli, table):
    source = table([["text", "=note"], *(["Hi.", cell] for cell in FORMULAS + PLAIN)])
    cli("annotate", source, "-o", "out.csv")
    with Path("out.csv").open(newline="") as file:
        assert [row[1] for row in csv.reader(file)] == [f"'{cell}" for cell in ["=note", *FORMULAS]] + PLAIN
    cli("annotate", source, "-o", "out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active["B"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ["=note", *FORMULAS, *PLAIN]]


def test_excel_keeps_long_numbers_and_control_characters(cli, annotate):
    values = {"id": 1234567890123456789, "text": "A bell \x07 and _x0041_."}
    Path("in.jsonl").write_text(json.dumps(values))
    cli("annotate", "in.jsonl", "-o", "out.xlsx")
    (line,) = annotate("out.xlsx")
    assert (line["id"], line["text"]) == (str(values["id"]), values["text"])


@pytest.mark.parametrize(("limit", "message"), [("EXCEL_ROWS", "more rows"), ("EXCEL_CELL", "line 2: A cell")])
def test_excel_refuses_what_it_would_cut(cli, table, monkeypatch, limit, message):
    monkeypatch.setattr(spreadsheets, limit, 25)
    with pytest.raises(InputError, match=message):
        cli("annotate", table(), "-o", "out.xlsx", "--per", "word")
    assert not Path("out.xlsx").exists()


def test_a_long_text_is_not_repeated_on_each_row(cli, table, monkeypatch):
    monkeypatch.setattr(outputs, "LONGEST_REPEATED", 50)
    cli("annotate", table(), "-o", "out.csv", "--per", "predicate")
    assert list(pd.read_csv("out.csv").text.notna()) == [True, False, True, True]


def test_parquet_keeps_its_types(cli, annotate):
    columns = {"text": ["Hi."], "n": pa.array([1], pa.int8()), "day": [date(2020, 1, 2)], "price": [Decimal("1.50")]}
    source = pa.table(columns | {"tags": [["a", "b"]]})
    pq.write_table(source, "in.parquet")
    cli("annotate", "in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet", columns=source.column_names).equals(source)
    assert [annotate("in.parquet")[0][name] for name in ("day", "price", "tags")] == ["2020-01-02", "1.50", ["a", "b"]]


def test_columns_that_appear_or_change_late_are_kept(cli, small_shards):
    lines = [{"text": "Hi.", "id": 2**60 + 1, "mixed": 1, "x": 1}, {"text": "", "mixed": "b", "x": 0.5, "late": True}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    cli("annotate", "in.jsonl", "-o", "out.parquet")
    assert pq.read_table("out.parquet", columns=["id", "mixed", "x", "late"]).to_pydict() == {
        "id": [2**60 + 1, None],
        "mixed": ["1", "b"],
        "x": [1, 0.5],
        "late": [None, True],
    }


def test_docs_hold_long_integers_at_any_depth_and_no_activations(cli, monkeypatch):
    Path("in.jsonl").write_text(json.dumps({"text": "Paris won.", "user": {"ids": [2**70, 1]}}))
    nlp = pipeline.pipeline(Settings())
    make_doc = nlp.make_doc

    def as_a_transformer_would(text):
        doc = make_doc(text)
        doc.user_data["._.", "trf_data", None, None] = b"activations"
        return doc

    monkeypatch.setattr(nlp, "make_doc", as_a_transformer_would)
    cli("annotate", "in.jsonl", "-o", "out.spacy")
    (doc,) = DocBin().from_disk("out.spacy").get_docs(nlp.vocab)
    assert doc.user_data["user"] == {"ids": (str(2**70), 1)} and b"activations" not in doc.user_data.values()
    assert [entity.text for entity in doc.ents] == ["Paris"]


def test_a_workbooks_numbers_and_dates_stay_so(cli):
    pd.DataFrame({"text": ["Hi."], "n": [1.5], "day": [date(2020, 1, 2)]}).to_excel("in.xlsx", index=False)
    cli("annotate", "in.xlsx", "-o", "out.xlsx")
    cli("annotate", "in.xlsx", "-o", "out.csv")
    assert [cell.data_type for cell in openpyxl.load_workbook("out.xlsx").active[2][:3]] == ["s", "n", "d"]
    assert "Hi.,1.5,2020-01-02," in Path("out.csv").read_text()


@pytest.mark.parametrize("per", ["document", "predicate", "idiom", "fragment", "word"])
def test_parquet_gives_our_columns_their_own_types(cli, table, per):
    for name in ("out.parquet", "out.xlsx"):
        cli("annotate", table(), "-o", name, "--per", per)
    _, *rows = openpyxl.load_workbook("out.xlsx").active.values
    for field, cells in zip(pq.read_schema("out.parquet"), zip(*rows, strict=True), strict=True):
        assert all(isinstance(cell, str) == (field.type == pa.string()) for cell in cells if cell is not None), field


def test_docs_from_several_shards_are_one_docbin(cli, table, annotate, small_shards):
    cli("annotate", table(), "-o", "out.spacy")
    docs = list(DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab))
    assert [doc.user_data["id"] for doc in docs] == ["007", "008", "009"]
    assert [predicate.lemma for predicate in docs[2]._.predicates] == ["call", "leave"]
    assert docs[0].spans["idioms"][0].text == docs[0]._.idioms[0].span.text == "spilled the beans"
    assert annotate("out.spacy") == annotate(table())
