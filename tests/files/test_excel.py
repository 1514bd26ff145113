from datetime import date, datetime, time, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import packing, read_rows, read_texts
from spacy_verbpred.files.writing import write_table

POSTS = [["id", "text"], [1, "She left."]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def workbook(tmp_path):
    def save(formats=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
            for row in rows:
                sheet.append(row)
        for cell, number_format in dict(formats).items():
            sheet[cell].number_format = number_format
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


def edited(path, part, old, new):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).replace(b"<v />", b"<v></v>") for name in archive.namelist()}
    assert old in parts[part]
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in (parts | {part: parts[part].replace(old, new)}).items():
            archive.writestr(name, content)
    return path


def written(path, header, rows):
    with path.open("wb") as file:
        write_table(file, path, header, rows)
    return path


def test_cells_read_as_typed_from_the_only_sheet_with_a_table(workbook):
    rows = [["Posts"], [], ["zip", "Text", "day", "score"], [501, "héllo", datetime(2024, 2, 1), 0.1 + 0.2]]
    (row,) = read_rows(
        workbook(
            {"A4": "00000"},
            Cover=[["Our posts"]],
            README=[["Posts of May"], ["Ask Ann."]],
            Hidden=POSTS,
            Empty=[],
            Data=rows,
        )
    )
    assert (row.values, row.line) == ({"zip": "00501", "Text": "héllo", "day": "2024-02-01", "score": "0.3"}, 4)


@pytest.mark.parametrize(
    "other", [[["variable", "comment"], ["id", "The respondent"]], [["id", "text", "comment"], [2, "We won.", "ok"]]]
)
def test_the_user_chooses_among_sheets(workbook, other):
    path = workbook(Data=[["id", "feedback"], [1, "She left."]], Other=other)
    with pytest.raises(InputError, match="several sheets: Data, Other. Choose one with --sheet"):
        list(read_texts(path))
    with pytest.raises(InputError, match="no sheet 'Dat'. Choose --sheet among: Data, Other"):
        list(read_texts(path, sheet="Dat"))
    assert list(read_texts(path, sheet="data", column="feedback")) == ["She left."]


def test_a_formula_gives_its_stored_value_or_is_named(workbook):
    path = workbook(Data=[*POSTS, [], ["=A2*2", "We won."], [3, '=""'], [4, "They came."]])
    with pytest.raises(InputError, match="cell A4: this formula has no stored value"):
        list(read_rows(path))
    edited(edited(path, SHEET, b"*2</f><v></v>", b"*2</f><v>2</v>"), SHEET, b'<c r="B5">', b'<c r="B5" t="str">')
    found = [tuple(row.values.values()) for row in read_rows(path)]
    assert found == [("1", "She left."), ("2", "We won."), ("3", ""), ("4", "They came.")]


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [("xl/styles.xml", b"</fills>", b"<fill/></fills>"), (SHEET, b"<v>1</v>", b"<v>one</v>"), (SHEET, b"</row>", b"")],
)
def test_a_workbook_that_openpyxl_fails_on_is_named(workbook, part, old, new):
    with pytest.raises(InputError, match="a.xlsx is damaged.*save it again"):
        list(read_rows(edited(workbook(Data=POSTS), part, old, new)))


def test_a_workbook_that_unpacks_beyond_reason_is_refused(workbook, monkeypatch):
    monkeypatch.setattr(packing, "LARGEST_PACKED", 100_000)
    with pytest.raises(InputError, match="unpacks to over"):
        next(read_rows(edited(workbook(Data=POSTS), SHEET, b"</sheetData>", b" " * 2_000_000 + b"</sheetData>")))


def test_cells_keep_their_types_and_formats_from_workbook_to_workbook(workbook, tmp_path):
    cells = [1, datetime(2024, 3, 5, 14, 30), time(9, 5), timedelta(hours=30), 1 / 3, 10**15, False, 501, "007"]
    source = workbook({"E2": "0%", "H2": "00000"}, Data=[list("abcdefghi"), cells])
    (row,) = read_rows(source)
    output = written(tmp_path / "b.xlsx", list(row.values), [list(row.values.values())])
    before, after = (openpyxl.load_workbook(path).active[2] for path in (source, output))
    assert [(cell.value, cell.number_format) for cell in after] == [(cell.value, cell.number_format) for cell in before]


def test_dates_from_elsewhere_become_dates(tmp_path):
    output = written(tmp_path / "a.xlsx", ["day", "long ago"], [[date(2020, 1, 2), date(1789, 4, 30)]])
    assert [cell.value for cell in openpyxl.load_workbook(output).active[2]] == [datetime(2020, 1, 2), "1789-04-30"]


def test_limits_are_counted_as_excel_counts(tmp_path):
    assert list(read_texts(written(tmp_path / "a.xlsx", ["text"], [["😊" * 16_383]]))) == ["😊" * 16_383]
    with pytest.raises(InputError, match="longer than Excel's 32,767"):
        written(tmp_path / "a.xlsx", ["text"], [["😊" * 16_384]])
    with pytest.raises(InputError, match="more columns than Excel's 16,384"):
        written(tmp_path / "a.xlsx", list(map(str, range(16_385))), [])


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.tsv.gz", "a.parquet", "a.jsonl"])
def test_a_dataframes_rows_come_back_from_every_format(tmp_path, name):
    rows = [["a\0b", np.int64(1), np.float32(0.5)], [np.nan, np.int64(2), np.nan]]
    first, second = read_rows(written(Path(tmp_path, name), ["text", "n", "share"], rows))
    assert [str(value) for value in first.values.values()] == ["a\0b", "1", "0.5"]
    assert [value == "" or pd.isna(value) for value in second.values.values()] == [True, False, True]
