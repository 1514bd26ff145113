import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_verbpred import add_social_text
from spacy_verbpred.cli.annotating import pipeline, texts
from spacy_verbpred.cli.annotating.settings import COMPONENTS, Settings
from spacy_verbpred.errors import InputError

GRAPH = ["--idiom-method", "graph"]


def triples(line):
    return [(found["subject"], found["lemma"], found["object"]) for found in line["predicates"]]


def test_a_line_for_each_row_with_its_own_values(annotate, table):
    first, empty, last = annotate(table())
    assert [(line["id"], line["label"]) for line in (first, empty, last)] == [
        ("007", "très bien"),
        ("008", "0.50"),
        ("009", "-3"),
    ]
    assert triples(first) == [("team", "beat", "champions"), ("coach", "spill", "beans")]
    assert [(use["idiom"], use["span"]) for use in first["idioms"]] == [("spill the beans", "spilled the beans")]
    assert [empty[name] for name in ("text", "predicates", "idioms", "surprisal")] == ["", [], [], []]
    assert last["fragments"][0]["text"].strip() == "Into the pot!" and last["predicates"][0]["negated"]


def test_surprisal_is_that_of_the_attributes(annotate, table):
    line = annotate(table())[0]
    scored = [token for token in pipeline.pipeline(Settings())(line["text"]) if token._.context_surprisal is not None]
    names = ["unigram_surprisal", "context_surprisal", "surprisal_reduction"]
    assert len(scored) == 6
    assert line["surprisal"] == [
        {"word": token.text, "start": token.idx} | {name: token._.get(name) for name in names} for token in scored
    ]


@pytest.mark.parametrize(
    "saved",
    [
        {"encoding": "utf-8-sig", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t", "name": "posts.TSV"},
        {"encoding": "cp1252", "above": "Our posts\r\n\r\n,,\r\n"},
    ],
)
def test_a_table_gives_the_same_however_it_was_saved(annotate, table, saved):
    assert annotate(table(**saved)) == annotate(table(name="clean.csv"))


@pytest.mark.parametrize("name", ["in.xlsx", "in.parquet", "in.jsonl", "in.jsonl.gz"])
def test_every_format_gives_the_same(annotate, table, name):
    frame = pd.read_csv(table(), dtype=str, keep_default_na=False)
    if "jsonl" in name:
        frame.to_json(name, orient="records", lines=True)
    else:
        (frame.to_excel if "xlsx" in name else frame.to_parquet)(name, index=False)
    assert annotate(name) == annotate(table())


def test_a_folder_names_each_texts_file(annotate):
    Path("in/more").mkdir(parents=True)
    Path("in/a.txt").write_text("Dogs chase\ncats.")
    Path("in/more/b.txt").write_text("")
    assert [(line["file"], line["text"]) for line in annotate("in")] == [
        ("a.txt", "Dogs chase\ncats."),
        ("more/b.txt", ""),
    ]


@pytest.mark.parametrize(
    "piped",
    [b"Well, dogs chase cats.\n", b'{"text": "Well, dogs chase cats."}\n', b"id;Post\n1;Well, dogs chase cats."],
)
def test_standard_input_and_output(cli, monkeypatch, capsys, piped):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    cli("annotate", "-")
    out, err = capsys.readouterr()
    assert json.loads(out)["text"] == "Well, dogs chase cats." and "1/1" in err
    assert not list(Path().iterdir())


def test_docs_keep_their_parse_and_their_values(annotate):
    nlp = pipeline.pipeline(Settings())
    parsed, bare = nlp("Dogs chased cats."), spacy.blank("en")("She ate apples.")
    parsed[1].lemma_, parsed.user_data["id"] = "pursue", "01"
    DocBin(docs=[parsed, bare], store_user_data=True).to_disk("in.spacy")
    first, second = annotate("in.spacy", "--method", "parse")
    assert (first["id"], triples(first)) == ("01", [("Dogs", "pursue", "cats")])
    assert triples(second) == [("She", "eat", "apples")]


def test_the_script_column_wins_where_it_is_filled(annotate, table):
    rows = [["Situation", "text"], ["cooking pasta", "Into the pot!"], ["", "Into the pot!"]]
    own, other = annotate(table(rows), "--script-column", "situation", "--script", "planting a tree")
    assert (own["script"], other["script"]) == ("cooking pasta", "planting a tree")
    assert own["surprisal"] != other["surprisal"] and own["fragments"][0]["completions"][0]["omitted"]


@pytest.mark.parametrize(
    ("options", "stories"),
    [
        ([], [None, None, None]),
        (["--story-column", "asked"], [None, None, "Why?"]),
        (["--story-from-previous-row"], [None, "Who broke the window?", "My brother."]),
        (["--conversation-column", "chat"], [None, "Who broke the window?", None]),
        (["--conversation-column", "chat", "--story-column", "Asked"], [None, "Who broke the window?", "Why?"]),
    ],
)
def test_the_turn_before_crosses_shards_but_not_conversations(cli, table, small_shards, options, stories):
    rows = [["chat", "text", "asked"], [1, "Who broke the window?", ""], [1, "My brother.", ""], [2, "Rain.", "Why?"]]
    cli("annotate", table(rows), "-o", "out.spacy", *options)
    assert [doc._.story for doc in DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)] == stories


def test_an_answer_is_completed_from_the_row_above(cli, table):
    rows = [["text"], ["Who broke the window?"], ["My brother."]]
    cli("annotate", table(rows), "-o", "out.csv", "--per", "fragment", "--story-from-previous-row")
    assert list(pd.read_csv("out.csv").completion) == ["My brother broke the window."]


def test_tables_give_an_idioms_meaning_and_a_predicates_sentence(cli, table):
    for per in ("idiom", "predicate"):
        cli("annotate", table(), "-o", f"{per}.csv", "--per", per)
    (idiom,), predicates = pd.read_csv("idiom.csv").itertuples(), pd.read_csv("predicate.csv").set_index("lemma")
    assert "secret" in idiom.meaning and predicates.idiom["spill"] == idiom.idiom == "spill the beans"
    assert predicates.sentence["leave"] == "He left."


@pytest.mark.parametrize(
    ("components", "more", "parsed", "named"),
    [
        (COMPONENTS, {}, [True, True], False),
        (COMPONENTS[:2], {}, [True, False], False),
        (COMPONENTS[:1], {}, [False, False], False),
        (COMPONENTS[:2], {"social": True}, [True, True], False),
        (COMPONENTS[:1], {"social": True}, [False, False], False),
        (COMPONENTS[:2], {"whole": True}, [True, True], True),
        (COMPONENTS[:2], {"method": "parse"}, [True, True], True),
    ],
)
def test_only_the_pipes_that_are_needed_run_and_the_results_are_the_same(components, more, parsed, named):
    contents = ["Maria spilled the beans.", "Paris won."]
    settings = Settings(components=components, **{"method": "encoder"} | more)
    docs = pipeline.annotate([texts.Text(0, content, {}, "") for content in contents], settings)
    assert [doc.has_annotation("DEP") for doc in docs] == parsed and any(doc.ents for doc in docs) == named
    nlp = pipeline.pipeline(settings)
    for doc, whole in zip(docs, nlp.pipe(contents, disable=set(COMPONENTS) - set(components)), strict=True):
        assert [one.to_dict() for one in doc._.predicates] == [one.to_dict() for one in whole._.predicates] != []


def test_a_run_says_what_it_read_unless_it_is_quiet(annotate, table, capsys):
    annotate(table(encoding="utf-16"))
    assert "posts.csv: 3 rows, encoding utf-16, column 'text'." in capsys.readouterr().err
    annotate(table(), "--quiet")
    assert not capsys.readouterr().err


def test_our_fields_give_way_to_the_users(annotate, table):
    rows = [["text", "body", "idioms"], ["a title", "Dogs chase cats.", "mine"]]
    (line,) = annotate(table(rows), "--column", "body")
    assert [line[name] for name in ("text", "idioms", "verbpred_idioms")] == ["a title", "mine", []]
    assert line["verbpred_text"] == "Dogs chase cats."


def test_half_an_emoji_and_nan_give_valid_json(annotate):
    Path("in.jsonl").write_text('{"text": "I love it \\ud83d", "score": NaN}\n{"text": null}\n')
    cut, empty = annotate("in.jsonl")
    assert (cut["text"], cut["score"], empty["text"]) == ("I love it \ufffd", None, "")


def test_a_long_text_is_parsed_in_pieces_with_true_offsets(annotate, monkeypatch):
    monkeypatch.setattr(texts, "PIECE", 100)
    monkeypatch.setattr(pipeline, "WHOLE", 100)
    text = " ".join(["The coach spilled the beans."] * 20)
    Path("in.txt").write_text(text)
    (line,) = annotate("in.txt")
    assert [found["verb_start"] for found in line["predicates"]] == list(range(10, len(text), 29))
    assert [text[use["start"] : use["end"]] for use in line["idioms"]] == ["spilled the beans"] * 20


@given(st.lists(st.sampled_from(["word", " ", ". ", "\n", "\n\n", "x" * 9_000]), max_size=30).map("".join))
def test_pieces_are_short_and_lose_nothing(text):
    pieces = list(texts.pieces(text))
    assert "".join(pieces) == text and max(map(len, pieces)) <= texts.PIECE


def test_paragraphs_with_another_idiom_method(annotate):
    Path("in.txt").write_text("The ship broke\nthe ice on the cold river.\n\nHello.")
    (learned, _), (graph, _) = (annotate("in.txt", "--split", "paragraph", *more) for more in ([], GRAPH))
    assert graph["idioms"][0]["span"] == "broke the ice"
    assert graph["idioms"][0]["p_literal"] != learned["idioms"][0]["p_literal"]


def test_a_saved_pipeline_keeps_its_own_components(annotate):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("idiom_cohesion", "mine").add_idioms(["feed the printer"])
    nlp.to_disk("saved")
    Path("in.txt").write_text("She fed the printer.")
    (line,) = annotate("in.txt", "--model", "saved")
    assert line["idioms"][0]["idiom"] == "feed the printer" and triples(line) == [("She", "feed", "printer")]
    with pytest.raises(InputError, match="has its own idiom_cohesion"):
        annotate("in.txt", "--model", "saved", *GRAPH)


def test_a_saved_pipelines_own_social_pipes_and_names_count_in_a_table(cli):
    nlp = add_social_text(spacy.load("en_core_web_sm"))
    nlp.add_pipe("idiom_cohesion", "mine")
    nlp.to_disk("saved")
    Path("in.txt").write_text("he spilled the beans\ni luv u")
    cli("annotate", "in.txt", "-o", "out.csv", "--per", "predicate", "--model", "saved")
    found = pd.read_csv("out.csv", keep_default_na=False)
    assert (found.lemma.tolist(), found.idiom.tolist()) == (["spill", "love"], ["spill the beans", ""])


def test_social_spelling(annotate):
    Path("in.txt").write_text("i luv u")
    assert triples(annotate("in.txt", "--social")[0]) == [("i", "love", "u")]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,a,b\n1,x,y\n", [], "--column among: id, a, b"),
        ("id,text\n1,fine\n2,too,many\n3,fine\n", [], "in.csv, line 3"),
        ("text,in\nFine.,cooking pasta\nHi.,cookng\n", ["--script-column", "in"], "line 3: There is no script"),
        ("id,text\n1,x\n", ["--script-column", "place"], "--script-column among: id, text"),
        ("id,text\n1,x\n", ["--story-column", "asked"], "--story-column among: id, text"),
        ('id,text\n1,"a, b"\n', ["--no-quotes"], "line 2: this row has 3 cells"),
        ("text\nid,a\n1,x\n", ["--header-line", "2"], "--column among: id, a"),
        ("id,text\n1,x\n", ["--script", "cookng"], "^There is no script 'cookng'"),
        ("id,text\n1,x\n", ["--model", "en_absent"], "spacy download en_absent"),
        ("id,text\n1,x\n", ["--per", "word"], "--per is for tables"),
        ("id,text\n1,x\n", ["-o", "out.doc"], "End it in .jsonl"),
        ("id,text\n1,x\n", ["-o", "./in.csv"], "would replace the input"),
        ("id,text\n1,x\n", ["--jobs", "0"], "can't be 0"),
        pytest.param("id,text\n1," + "x" * 10_000_001, [], "line 2: this text has 10,000,001", id="long"),
    ],
)
def test_a_refusal_names_its_cause_and_harms_nothing(annotate, content, options, message):
    before = {"in.csv": content, "out.jsonl": "earlier"}
    for name, text in before.items():
        Path(name).write_text(text)
    with pytest.raises(InputError, match=message):
        annotate("in.csv", *options)
    assert {file.name: file.read_text() for file in Path().iterdir()} == before


def test_a_private_output_stays_private_and_gzip_is_whole(cli, table):
    Path("out.jsonl.gz").touch(0o600)
    for name in ("out.jsonl", "out.jsonl.gz"):
        cli("annotate", table(), "-o", name)
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()) == Path("out.jsonl").read_bytes()
    assert Path("out.jsonl.gz").stat().st_mode & 0o777 == 0o600
