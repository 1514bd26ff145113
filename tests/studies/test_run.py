import csv
import random
import subprocess
import sys
from math import log2

import pandas as pd
import pytest

from spacy_verbpred import study
from spacy_verbpred.errors import InputError

NOUNS = {
    "kitchen": ["pasta", "salt", "sauce", "rice"],
    "garden": ["water", "sand", "soil", "gravel"],
    "bar": ["beer", "wine", "juice", "milk"],
}


@pytest.fixture(scope="module")
def rows():
    """Speakers omit a script's usual noun more often than its rare ones."""
    chance = random.Random(0)
    found = []
    for script, nouns in NOUNS.items():
        for subject in range(60):
            (noun,) = chance.choices(nouns, [6, 2, 1, 1])
            full = f"Pour the {noun} into the pot."
            said = (
                ["Into the pot!", "Into the pot!", full]
                if noun == nouns[0]
                else [f"The {noun} into the pot!", full, full]
            )
            found.append({"script": script, "subject": f"{subject:03}", "utterance": chance.choice(said), "full": full})
    return found


@pytest.fixture(scope="module")
def fitted(rows, parser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    return study(pd.DataFrame(rows), folder, nlp=parser), folder


def test_only_realised_words_are_context(parser):
    said = [
        ("Pour into the pot.", "pasta", "pot"),
        *((None, *rest) for rest in [("pasta", "pot"), ("salt", "pan"), ("salt", "pot")]),
    ]
    fulls = [f"Pour the {noun} into the {goal}." for _, noun, goal in said]
    table = [
        {"script": "a", "subject": 1, "utterance": each[0] or full, "full": full}
        for each, full in zip(said, fulls, strict=True)
    ]
    result = study(table, nlp=parser, gtmax=1)
    first = result.words[result.words["line"] == 1]
    assert first["omitted"].tolist() == [0, 1, 0]
    assert first["unigram_surprisal"].tolist() == pytest.approx([log2(16 / 4), log2(16 / 2), log2(16 / 3)])  # 4 ends
    assert first["context_surprisal"].tolist() == pytest.approx([0, 1, log2(4 / 3)])
    assert first["surprisal_reduction"].tolist() == pytest.approx([0, log2(3 / 2), float("nan")], nan_ok=True)
    assert first["in_reduction_subset"].tolist() == [False, True, False]
    assert "With one script" in result.summary()


def test_the_study_gives_its_tables_and_figure(fitted, rows):
    result, folder = fitted
    assert result.fitted and len(result.words) == 3 * len(rows)
    assert result.words["omitted"].sum() == sum({"I": 2, "T": 1, "P": 0}[row["utterance"][0]] for row in rows)
    assert result.tests["model"].tolist() == ["unigram", "context", "reduction", "reduction", "interaction"]
    assert result.correlations["r"][0] == pytest.approx(
        result.words["unigram_surprisal"].corr(result.words["context_surprisal"])
    )
    assert pd.read_csv(folder / "words.csv", dtype=str)["subject"][0] == "000"
    estimates = pd.read_csv(folder / "models.csv").set_index(["model", "term"])["estimate"]
    assert estimates["unigram", "unigram_surprisal"] == pytest.approx(result.tests["estimate"][0])
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "summary.txt").read_text("utf-8").strip() == result.summary()


def test_a_fitted_study_tells_which_words_would_be_omitted(fitted, make, parser):
    result, folder = fitted
    usual, rare = (
        dict(result.omission_probabilities(parser(f"Pour the {noun}."), "kitchen")) for noun in ("pasta", "rice")
    )
    assert 1 > usual["pasta"] > rare["rice"] > 0
    doc = make(scripts=str(folder / "scripts.zip"), script="kitchen")(parser("Pour the pasta."))
    assert [token._.omission_probability for token in doc] == [usual["pour"], None, usual["pasta"], None]


def test_a_messy_file_gives_the_same_study(fitted, rows, parser, tmp_path):
    lines = [
        f"{row['subject']};{row['script'].upper() if i % 7 == 1 else row['script']} ;{row['utterance']};{row['full']}"
        for i, row in enumerate(rows)
    ]
    content = ["Étude 1;;;", "", "Participant;SCRIPT;Utterance;Full form", *lines, "099;bar;;", ";;;"]
    (tmp_path / "a.csv").write_text("\r\n".join(content), "cp1252")
    result = study(tmp_path / "a.csv", nlp=parser)
    pd.testing.assert_frame_equal(result.tests, fitted[0].tests)
    assert "no utterance: 1." in result.summary()


def test_decomposed_umlauts_and_stray_full_stops_make_no_new_word_or_script(german):
    texts = {"Küche": "Schütte die Nudeln in den Topf!", "Ku\u0308che.": "Schu\u0308tte die Nudeln in den Topf!"}
    table = [{"script": script, "subject": 1, "utterance": text, "full": text} for script, text in texts.items()]
    words = study(table, nlp=german).words
    assert (set(words["script"]), set(words["word"])) == ({"Küche"}, {"schütten", "nudel", "in.topf"})


def test_missing_full_forms_get_proposals_and_no_fit(parser, tmp_path):
    said = ["Pour the pasta into the pot."] * 3 + ["Into the pot!", "Pour it into the pot.", "=1+1"]
    table = [{"script": "a", "subject": f"0{i}", "utterance": text, "age": 30} for i, text in enumerate(said)]
    result = study(table, tmp_path, nlp=parser)
    assert not result.fitted and [path.name for path in tmp_path.iterdir()] == ["proposals.csv"]
    with (tmp_path / "proposals.csv").open(encoding="utf-8") as file:
        written = list(csv.DictReader(file))
    assert [(row["review"], row["proposal"]) for row in written[2:5]] == [
        (kind, said[0]) for kind in ("looks whole", "fragment", "pronoun")
    ]
    assert {row["full"] for row in written} == {""}
    assert (written[5]["utterance"], written[5]["subject"], written[5]["age"]) == ("'=1+1", "05", "30")
    assert not study(tmp_path / "proposals.csv", nlp=parser).fitted


def test_one_missing_full_form_is_enough_and_a_review_is_never_overwritten(rows, parser, tmp_path):
    (tmp_path / "proposals.csv").write_text("my review")
    result = study([*rows[:5], {**rows[5], "full": None}], tmp_path, nlp=parser)
    assert result.missing == 1 and (tmp_path / "proposals-2.csv").exists()
    assert (tmp_path / "proposals.csv").read_text() == "my review"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("script,utterance,full\na,Go.,Go.", "no column is named 'subject'"),
        ("script,subject,utterance,full\na,1,Go.,Go.\n,2,Go.,Go.", "line 3: the script is empty"),
        ("script,subject,utterance,full\n", "no utterances"),
        ("script,subject,utterance,full\na,1,Oh!,Oh!", "has a content word"),
        ("script,subject,utterance,full\na,1,Go.," + "go " * 2000, "line 2: a study takes utterances of up to"),
    ],
    ids=range(5),
)
def test_bad_tables_name_their_cause(parser, tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        study(tmp_path / "a.csv", nlp=parser)


@pytest.mark.parametrize("missing", ["NA", "-", "#N/A"])
def test_a_mark_for_a_missing_value_is_an_empty_cell(fitted, rows, parser, missing):
    result = study([*rows, {**rows[0], "utterance": missing}], nlp=parser)
    pd.testing.assert_frame_equal(result.tests, fitted[0].tests)
    assert study([{**rows[0], "full": missing}], nlp=parser).missing == 1


def test_proposals_keep_the_users_columns_and_use_the_question(parser):
    row = {"script": "a", "subject": 1, "utterance": "Pasta.", "question": "What did you cook?", "review": "mine"}
    (found,) = study([row], nlp=parser).table.to_dict("records")
    assert (found["review"], found["verbpred_review"], found["proposal"]) == ("mine", "fragment", "I cooked pasta.")


def test_omitting_verbs_at_random_is_no_effect_of_surprisal_once_word_class_is_controlled(parser):
    chance, table = random.Random(0), []
    for script, nouns in NOUNS.items():
        for subject in range(80):
            (verb,), rest = chance.choices(["Pour", "Put"], [2, 1]), f"the {chance.choice(nouns)}."
            said = chance.choice([rest, f"{verb} {rest}"])
            table.append({"script": script, "subject": subject, "utterance": said, "full": f"{verb} {rest}"})
    result = study(table, nlp=parser)
    unigram = result.tests.iloc[0]
    assert unigram["p"] < 0.01 and unigram["controlled_p"] > 0.05 and unigram["controlled_rows"] == len(table)
    assert "all or none of their kind are omitted: 240." in result.summary()


def test_other_columns_are_carried_and_serve_as_covariates(parser):
    chance, table = random.Random(0), []
    for subject in range(240):
        noun, hurried = chance.choice(NOUNS["kitchen"]), subject % 2
        full = f"Pour the {noun} into the pot."
        short = chance.choice(["Into the pot!", f"The {noun} into the pot!", "Pour!"])
        said = short if chance.random() < (0.2, 0.8)[hurried] else full
        own = {"Pace": ("calm", "Hurried")[hurried], "age": f"{20 + subject % 7},5", "word": "mine"}
        asked = {"question": f"What about the {noun}?" if subject % 3 else "What now?"}
        table.append({"script": "a", "subject": subject, "utterance": said, "full": full, **own, **asked})
    result = study(table, nlp=parser, covariates=["pace", "age"])
    assert result.words.loc[3:5, ["Pace", "input_word", "mentioned"]].to_numpy().tolist() == [
        ["Hurried", "mine", mentioned] for mentioned in (0, 1, 0)
    ]
    controls = result.controls.set_index("term")
    assert controls.index.tolist() == ["word_class=verb", "mentioned", "Pace=hurried", "age"]
    assert controls.loc["Pace=hurried", "estimate"] > 1 and controls.loc["Pace=hurried", "p"] < 0.001


@pytest.mark.parametrize(
    ("ages", "covariate", "message"),
    [
        ([20, 30, 40], "height", "no column 'height'"),
        ([20, "NA", 40], "age", "Line 2: the covariate 'age' is empty"),
        ([20, 30, "forty"], "age", "Line 3: the covariate 'age' is 'forty'"),
        (["1,200", 900, 950], "age", "thousands or decimals"),
    ],
)
def test_bad_covariates_name_their_cause(rows, parser, ages, covariate, message):
    with pytest.raises(InputError, match=message):
        study([{**row, "age": age} for row, age in zip(rows, ages, strict=False)], nlp=parser, covariates=covariate)


def test_the_results_never_replace_the_input(tmp_path):
    with pytest.raises(InputError, match="would replace the input"):
        study(tmp_path / "words.csv", tmp_path)


def command(*arguments, flags=()):
    return subprocess.run(
        [sys.executable, *flags, "-m", "spacy_verbpred", *map(str, arguments)], capture_output=True, text=True
    )


def test_the_study_command(fitted, rows, tmp_path):
    pd.DataFrame(rows).to_excel(tmp_path / "a.xlsx", index=False)
    done = command("study", tmp_path / "a.xlsx", "-o", tmp_path / "out")
    assert (done.returncode, done.stdout.strip()) == (0, fitted[0].summary())
    assert (tmp_path / "out" / "tests.csv").read_bytes() == (fitted[1] / "tests.csv").read_bytes()


def test_help_does_not_import_spacy():
    done = command("study", "--help", flags=["-X", "importtime"])
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "Examples:" in done.stdout and "typer" in imported and not imported & {"spacy", "numpy"}
