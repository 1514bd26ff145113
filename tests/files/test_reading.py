import csv
import gzip
import io
import json
import logging
import tracemalloc
import zlib

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import decoding, packing, read_rows, read_texts, reading

ROWS = [
    {"id": "007", "text": 'Crème, señor; "sí"', "note": " as typed "},
    {"id": "008", "text": "two\nlines – 5 €", "note": ""},
    {"id": "009", "text": "", "note": "=1+1"},
]
WRAPPED = """The council met on Tuesday and, after a long debate, finally approved
the budget that the mayor had proposed in the spring. Several members
walked out before the vote.

A spokesman said that the new money would repair the roads and keep
the library open.
"""
TWO = ["She left.", "We won."]


def table(separator=",", rows=ROWS):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, rows[0], delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def values(path, **options):
    return [row.values for row in read_rows(path, **options)]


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
    assert list(read_texts(path, quotes=True)) == texts
    if not any("\n" in text and "\t" in text for text in texts):  # such a cell can look like rows between stray quotes
        assert list(read_texts(path)) == texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_accent_far_into_the_file_decides_the_encoding(save, encoding):
    path = save(("plain\n" * 30_000 + "José left the café.\n").encode(encoding), "late.txt")
    assert list(read_texts(path))[-1] == "José left the café."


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


def test_empty_columns_left_of_a_table_are_left_out_until_they_hold_something(save):
    first, *_, last = values(save("Posts\n,id,text\n" + ",1,Hi\n" * 200 + "check,2,Bye\n"))
    assert (first, last) == ({"id": "1", "text": "Hi"}, {"column 1": "check", "id": "2", "text": "Bye"})


def test_a_value_that_looks_like_a_column_name_is_not_the_header(save):
    assert values(save("kind,words\npost,hello\ncomment,hi\n"))[0] == {"kind": "post", "words": "hello"}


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
        ("a.jsonl", "[1]\n", "line 1: each row must be a JSON object"),
        ("a.jsonl", '{"text": ["a"]}\n', "line 1: 'text' holds a list"),
        ("a.txt", "The café\n".encode() + b"The caf\xe9\n", "mixes UTF-8 with another"),
        ("a.txt", "é.\n".encode() * 60_000 + b"\xe9\n", "line 60001: this is not utf-8"),
        ("a.csv", b"PK\3\4\0\0\0\x81\x8d\xff", "this is not utf-8 text"),
        ("a.csv", 'id,text\n1,"I love it\n2,She left.\n3,A TV of 55"\n', "line 2: .* --no-quotes"),
        ("a.tsv", 'who\ttext\nAnn\t"I love it\nBo\tA TV of 55"\n', "line 2: .* --no-quotes"),
        ("a.csv", "Survey\n\ntext\nShe left.\n", "line 1 or line 3. Choose with --header-line"),
        ("a.csv", "Export\nMade by Ann.\n\ntext\nShe left.\n", "line 1 or line 4"),
        ("a.csv", "Title,Our survey\nDate,May\n\nid,text\n1,She left.\n", "line 1 or line 4"),
        ("a.csv", "kind,text\n\npost,hello\ncomment,hi\n", "line 1 or line 3"),
        ("a.csv", "What did you think?\nGood.\n\nComment\nBad.\n", "line 1 or line 4"),
        ("a.csv", "Review\n\nResponse ID,What you said\n1,She left.\n", "among: Response ID, What you said"),
        ("a.csv", "review,review_text\nGreat food,She loved it.\n", "among: review, review_text"),
        ("a.csv", "id,response,why\n1,5,She left.\n", "among: id, response, why"),
        ("a.txt", WRAPPED, "--split paragraph"),
        ("a.txt", WRAPPED.replace("\n\n", "\n"), "--split paragraph"),
        ("a.json", '[\n{"text": "a"},\n{"text" "b"}]', "line 3: not JSON"),
        ("a.jsonl", '{"text": "a", "x": ' + "[" * 600 + "]" * 600 + "}", "line 1: .* nested over 50 deep"),
        ("a.jsonl", '{"text": "a", "x": ' + '{"x":' * 60 + "1" + "}" * 61, "nested over 50 deep"),
        ("a.jsonl", '{"text": "a", "x": ' + "[" * 99_999, "line 1: not JSON"),
        ("a.spacy", "text", "not a file of spaCy Docs"),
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


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "feedback\nShe left.\nComment\nWe won.\n", ["She left.", "Comment", "We won."]),
        ("a.csv", "feedback\nComment\nShe left.\nText\nWe won.\n", ["Comment", "She left.", "Text", "We won."]),
        ("a.csv", "feedback\nWell, she left.\n", ["Well, she left."]),
        ("a.csv", "Review\n\nreview_text,note\nShe left.,a\nWe won.,b\n", TWO),
        ("a.csv", "text\nGreat, review\nWell, yes\n", ["Great, review", "Well, yes"]),
        ("a.csv", "Our survey\n\ntext\nShe left.\nWe won.\n", TWO),
        ("a.csv", "Our survey\ntext\nShe left.\nWe won.\n", TWO),
        ("a.csv", "text\n\nShe left.\n\nWe won.\n", TWO),
        ("a.csv", "Review\n\nid,text\n1,She left.\n2,We won.\n", TWO),
        ("a.csv", "Review\nid;text\n1;She left.\n2;We won.\n", TWO),
        ("a.csv", "Posts, March export\n\nid,Text\n1,She left.\n2,We won.\n", TWO),
        ("a.csv", "Posts, March\nSaved on Monday, by Ann.\n\nid,Text\n1,She left.\n2,We won.\n", TWO),
        ("a.csv", "id,text\n\n1,She left.\n\n2,We won.\n\n", TWO),
        ("a.csv", "kind,text\n\npost,She left.\n\ncomment,We won.\n", TWO),
        ("a.csv", "Scores\n\ntext,2019,2020\nShe left.,1,2\nWe won.,3,4\n", TWO),
        ("a.csv", "review,stars,review_text\n101,5,She left.\n102,1,We won.\n", TWO),
        ("a.csv", "post,reviewText,post_id\nR_1a,She left.,x\nR_2b,We won.,y\n", TWO),
        ("a.csv", "text,body\n1,She left.\n2,We won.\n", TWO),
        ("a.csv", "id,text\n1,a\0b\n2,é\x07\0\n", ["a\0b", "é\x07\0"]),
        (
            "a.csv",
            'id,text\n1,"Dear Bo,\nThanks, Ann"\n2,"It is\n2,50 now"\n',
            ["Dear Bo,\nThanks, Ann", "It is\n2,50 now"],
        ),
        (
            "a.tsv",
            'id\ttext\n1\t"I love it\n2\tShe left.\n3\tA 55"\n4\tHi\n',
            ['"I love it', "She left.", 'A 55"', "Hi"],
        ),
        ("a.tsv", 'id\ttext\tn\nr1\t"Open\t1\nr2\tShut"\t2\n', ['"Open', 'Shut"']),
        ("a.tsv", 'id\ttext\n1\t"Dear Bo,\n\tThanks"\n', ["Dear Bo,\n\tThanks"]),
        ("a.txt", "id\ttext\n1\tShe left.\n2\tWe won.\n".encode("utf-16"), TWO),
        ("a.csv", "```csv\ntext\nShe left.\nWe won.\n```\n", TWO),
        ("a.json", '```\n[{"text": "She left."},\n{"text": "We won."}]\n```', TWO),
        ("a.txt", "She left. \nWe won.\t\n", TWO),
        ("a.json", '{"text": "She left."}\n{"Text": "We won."}\n', TWO),
        ("a.json", json.dumps([{"text": text} for text in TWO]), TWO),
        ("a.json", json.dumps([{"text": text} for text in TWO], indent=2), TWO),
        ("a.json", json.dumps({"text": "She left."}, indent=2), TWO[:1]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_no_row_is_lost_and_the_right_column_is_read(save, name, content, texts):
    assert list(read_texts(save(content, name))) == texts


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("mac_roman", ["She didn’t visit the café.", "“We won”"]),
        ("cp1252", ["She didn’t go.", "We can’t stay, it’s late.", "I don’t know what he’s doing"]),
        ("cp1252", ["It costs £5."]),
        ("cp1252", ["Gieß das Wasser in den Topf."]),
        ("cp1250", ["Łódź is a city where Wałęsa spoke."]),
        ("cp1251", ["He said Привет, как дела to me"]),
        ("shift_jis", ["こんにちは世界、元気ですか"]),
        ("utf-16", ["She didn’t go.", "plain", "😊"]),
    ],
)
def test_the_encoding_is_detected(save, encoding, texts):
    assert list(read_texts(save(table(rows=[{"text": text} for text in texts]).encode(encoding)))) == texts


def test_an_option_settles_each_doubt(save):
    assert list(read_texts(save("Survey\n\ntext\nHi.\n"), header_line=3)) == ["Hi."]
    assert list(read_texts(save("Survey\n\ntext\nHi.\n"), header_line=1)) == ["text", "Hi."]
    stray = save('id,text\n1,"Hi\n2,A 55"\n')
    assert list(read_texts(stray, quotes=False)) == ['"Hi', 'A 55"']
    assert list(read_texts(stray, quotes=True)) == ["Hi\n2,A 55"]
    assert [len(values(save(WRAPPED, "a.txt"), split=split)) for split in ("paragraph", "line")] == [2, 5]


@pytest.mark.parametrize(
    "lines",
    [
        ["i went to the shop and bought some milk for the kids", "we saw a film and then we walked home in the rain"],
        ["She sold the old house to her brother last spring.", "we saw a film and then we walked home in the rain."],
        ["Council approves the budget after a long debate", "Mayor says that the roads will be mended soon."],
        ["lol", "what a day it has been for all of us who were there at the game", "so tired", "going home now."],
    ],
)
def test_a_text_on_each_line_is_not_taken_for_wrapped_prose(save, lines):
    assert list(read_texts(save("\n".join(lines), "a.txt"))) == lines


def test_what_was_read_is_told(save, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(reading.log, "propagate", False)
    monkeypatch.setattr(reading.log, "handlers", [caplog.handler])
    caplog.set_level(logging.INFO, reading.log.name)
    path = save("Posts\n\nid,Tweet\n1,José left the café.\n".encode("cp1252"))
    save('{"about": "the posts"}', "about.json")
    assert list(read_texts(path)) == list(read_texts(tmp_path))
    assert caplog.messages == [
        f"Read {path}: 1 row, encoding cp1252, header on line 3, column 'Tweet'.",
        f"Read {tmp_path}: 1 row, 1 file (left out: .json), encoding cp1252, header on line 3, column 'Tweet'.",
    ]


@pytest.mark.parametrize("filling", [b"a", b"\n", b"She left.\n"])
def test_a_file_that_unpacks_beyond_reason_is_refused_unread(save, monkeypatch, tmp_path, filling):
    monkeypatch.setattr(packing, "LARGEST_PACKED", 100_000)
    content = filling * 2_000_000
    pq.write_table(pa.table({"text": [content]}), tmp_path / "a.parquet", compression="zstd")
    cut_short = gzip.compress(content)[:-20]  # reading to its end would give another error
    for path in save(cut_short, "a.txt.gz"), save(zlib.compress(content)[:-20], "a.spacy"), tmp_path / "a.parquet":
        with pytest.raises(InputError, match="unpacks to over 100 times its size"):
            next(read_rows(path))


def test_an_endless_line_is_refused(save, monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 100)
    with pytest.raises(InputError, match="line 2: a line may have 100 characters"):
        values(save("short\n" + "long " * 50, "a.txt"))
