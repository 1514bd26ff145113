import csv
import gzip
import io
import json
import tracemalloc
from datetime import datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import read_rows, read_texts

ROWS = [
    {"id": "007", "text": 'Crème, señor; "sí"', "note": " as typed "},
    {"id": "008", "text": "two\nlines – 5 €", "note": ""},
    {"id": "009", "text": "", "note": "=1+1"},
]


def table(separator=",", rows=ROWS):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, rows[0], delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def values(path, **options):
    return [row.values for row in read_rows(path, **options)]


@pytest.fixture
def save(tmp_path):
    def save(content, name="posts.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("title", ["", "Posts, May\n\n", "Posts{0}{0}\n{0}{0}\n", "sep={0}\n", "Saved:{0}today\n"])
def test_a_table_reads_the_same_however_it_was_saved(save, encoding, separator, title):
    content = title.format(separator) + table(separator) + f"{separator}{separator}\n\n"
    assert values(save(content.encode(encoding))) == ROWS


@given(
    texts=st.lists(st.text(st.sampled_from('ab ,;\t|"\né😊'), max_size=12), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_any_texts_come_back_as_written(tmp_path_factory, texts, separator, encoding):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    rows = [{"id": str(index), "text": text} for index, text in enumerate(texts)]
    path.write_bytes(table(separator, rows).encode(encoding))
    assert list(read_texts(path)) == texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_accent_far_into_the_file_decides_the_encoding(save, encoding):
    path = save(("plain\n" * 30_000 + "è ñ\n").encode(encoding), "late.txt")
    assert list(read_texts(path))[-1] == "è ñ"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_cut_by_the_sample_is_whole(save, encoding, shift):
    text = "a" * shift + "😊" * 20_000
    assert list(read_texts(save(text.encode(encoding), "emoji.txt"))) == [text]


def test_other_encodings_can_be_named(save):
    assert list(read_texts(save("Łódź".encode("cp1250"), "a.txt"), encoding="cp1250")) == ["Łódź"]


def test_one_column_keeps_its_commas_and_quotes(save):
    path = save('Text\nWell, yes\n"Great" film, that\nNo, thanks\n"a, b"\n')
    assert list(read_texts(path)) == ["Well, yes", '"Great" film, that', "No, thanks", "a, b"]


def test_tsv_without_quoting_loses_no_row(save):
    assert list(read_texts(save('id\ttext\n1\t"open\n2\tplain\n3\t"a" b\n', "a.tsv"))) == ['"open', "plain", '"a" b']


def test_spaces_after_separators_are_layout_when_the_header_has_them(save):
    assert values(save('id, text\n1, "a, b"\n')) == [{"id": "1", "text": "a, b"}]


def test_unnamed_repeated_and_short_columns_keep_their_values(save):
    assert values(save(",text,text\n0,a,b\n1,c\n")) == [
        {"column 1": "0", "text": "a", "text (3)": "b"},
        {"column 1": "1", "text": "c", "text (3)": ""},
    ]


def test_a_value_that_looks_like_a_column_name_is_not_the_header(save):
    assert values(save("kind,words\npost,hello\ncomment,hi\n"))[0] == {"kind": "post", "words": "hello"}


def test_excel_cells_read_as_typed_from_the_sheet_with_the_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Data")
    for row in [["Posts"], [], ["zip", "Text", "day", "score"], [501, "héllo", datetime(2024, 2, 1), 0.1 + 0.2]]:
        sheet.append(row)
    sheet["A4"].number_format = "00000"
    book.save(tmp_path / "a.xlsx")
    (row,) = read_rows(tmp_path / "a.xlsx")
    assert (row.values, row.line) == ({"zip": "00501", "Text": "héllo", "day": "2024-02-01", "score": "0.3"}, 4)
    book.copy_worksheet(sheet)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="several sheets: Data, Data Copy"):
        values(tmp_path / "a.xlsx")
    assert list(read_texts(tmp_path / "a.xlsx", sheet="data")) == ["héllo"]


def test_jsonl_and_parquet_keep_their_types(save, tmp_path):
    rows = [{"id": 1, "text": "a\u2028b"}, {"id": 2, "text": None}]
    lines = "\n\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")
    for path in save(lines, "a.jsonl"), save(gzip.compress(lines.encode()), "A.JSONL.GZ"), tmp_path / "a.parquet":
        assert values(path) == rows
        assert list(read_texts(path)) == ["a\u2028b", ""]


def test_a_record_without_the_text_is_empty_and_borrows_no_other_value(save):
    assert list(read_texts(save('{"text": "a"}\n{"body": "b"}\n', "a.jsonl"))) == ["a", ""]


def test_a_header_under_a_row_of_group_names(save):
    assert values(save("Who,,What\nid,name,text\n1,Ann,hi\n")) == [{"id": "1", "name": "Ann", "text": "hi"}]


def test_plain_text_splits_by_line_paragraph_or_file(save):
    path = save("one\r\ntwo\r\n\r\nthree\r\n", "a.txt")
    assert list(read_texts(path)) == ["one", "two", "three"]
    assert list(read_texts(path, split="paragraph")) == ["one two", "three"]
    assert list(read_texts(path, split="file")) == ["one\ntwo\n\nthree"]


def test_a_folder_gives_its_files_in_order(save, tmp_path):
    for name, content in {"b/c.csv": "text\nthree", "a.txt": "one\ntwo", ".x.txt": "no", "d.png": "no"}.items():
        save(content, name)
    assert list(read_texts(tmp_path)) == ["one\ntwo", "three"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("id;text\n1;é\n".encode("cp1252"))))
    assert list(read_texts("-", extension="csv")) == ["é"]


@pytest.mark.parametrize("content", ["", "\n\n", "id,text\n"])
def test_a_table_without_rows_gives_none(save, content):
    assert values(save(content)) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,"a\nb"\n2,c,d\n', "line 4: this row has 3 cells"),
        ("a.csv", "id,text\n1,a,b\n2,c,d\n3,e,f\n", "line 2: this row has 3 cells"),
        ("a.csv", 'id,text\n1,a\n2,"open\n3,b\n', "line 3: a quoted cell"),
        ("a.csv", "id,post,comment\n1,a,b\n", "among: id, post, comment"),
        ("a.csv", "My first post\nMy second post\n", "isn't plain which column"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not JSON"),
        ("a.jsonl", "[1]\n", "line 1: each line must be a JSON object"),
        ("a.jsonl", '{"text": ["a"]}\n', "line 1: 'text' holds a list"),
        ("a.txt", "é".encode() + b"\xe9", "mixes UTF-8 with another"),
        ("a.txt", "é.\n".encode() * 40_000 + b"\xe9\n", "line 40001: this is not utf_8"),
        ("a.txt", b"\x81\x8d\xff", "not UTF-8, UTF-16 or Windows-1252"),
        ("a.txt", "text".encode("utf-16-le"), "line 1: this is not"),
        ("a.txt.gz", gzip.compress(b"text" * 99)[:-9], "Can't read"),
        ("a.xlsx", "text", "not an Excel workbook"),
        ("a.parquet", "text", "not a Parquet file"),
        ("a.xls", "text", "save it as one of"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_input_names_its_cause(save, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_texts(save(content, name)))


def test_missing_things_are_named(save, tmp_path):
    with pytest.raises(InputError, match="holds no file"):
        values(tmp_path)
    with pytest.raises(InputError, match="gone.csv: No such file"):
        values(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="no column is 'words'.*id, text, note"):
        list(read_texts(save(table()), column="words"))


def test_memory_stays_flat(save):
    def peak(rows):
        path = save("id,text\n" + "1,some words\n" * rows)
        tracemalloc.start()
        assert sum(1 for _ in read_texts(path)) == rows
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(30_000) < 2 * peak(3_000)


def test_the_first_record_may_lack_the_text(save):
    assert list(read_texts(save('{"id": 1}\n{"id": 2, "text": "Hi"}', "a.jsonl"))) == ["", "Hi"]
