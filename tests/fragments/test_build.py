import pytest
from typer.testing import CliRunner

from spacy_verbpred import build_scripts
from spacy_verbpred.cli import app
from spacy_verbpred.errors import InputError


def test_own_event_sequences_and_synonyms_from_files(parser, tmp_path):
    steps = ["1,Boil water", "2,Boil water", "1,Add the chai", "2,Add the tea", "1,Drink the tea", "2,Drink the tea"]
    (tmp_path / "a.csv").write_text("\n".join(["Script,Sequence,Event", *(f"tea,{step}" for step in steps)]))
    (tmp_path / "synonyms.csv").write_text("tea;chai;;\n")
    model = build_scripts(tmp_path / "a.csv", nlp=parser, synonyms=tmp_path / "synonyms.csv")["Tea"]
    assert [chain.probability for chain in model.chains()] == [pytest.approx(1 / 3)]


def test_a_row_without_its_full_form_is_not_dropped_in_silence(parser):
    rows = [{"script": "a", "utterance": "Go home.", "full": full} for full in ("Go home.", "")]
    with pytest.raises(InputError, match="line 2: the full form is empty"):
        build_scripts(rows, nlp=parser)


@pytest.mark.parametrize(("script", "text", "message"), [("a", "", "no utterances"), ("a", "Oh!", "Script 'a'")])
def test_scripts_that_cannot_be_built(parser, script, text, message):
    with pytest.raises(InputError, match=message):
        build_scripts([{"script": script, "text": text}], nlp=parser)


def test_a_script_may_be_called_auto(make, parser, tmp_path):
    build_scripts([{"script": "Auto", "text": "Start the car."}], tmp_path / "a.zip", nlp=parser)
    assert make(scripts=str(tmp_path / "a.zip"), script="auto")(parser("Boil the water."))._.script == "Auto"


@pytest.mark.parametrize("data", [["Go home."], {"script": ["a"], "utterance": ["Go home."]}, [("a", "Go home.")]])
def test_what_is_no_table_is_refused_by_name(parser, data):
    with pytest.raises(InputError, match="a dict for each row"):
        build_scripts(data, nlp=parser)


def test_the_chains_command():
    done = CliRunner().invoke(app, ["chains", "cooking pasta", "--top", "2"])
    assert (done.exit_code, done.stdout.count(" > "), done.stdout.splitlines()[0]) == (0, 4, "cooking pasta")
    assert "There is no script" in str(CliRunner().invoke(app, ["chains", "cookng pasta"]).exception)
