import os
import shutil
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import psutil
import pytest

from spacy_verbpred.cli.annotating import job, pipeline
from spacy_verbpred.cli.annotating.settings import Settings
from spacy_verbpred.errors import InputError

ROWS = [["text", "place"], *([f"Dog {number} chased a cat.", ""] for number in range(4))]


@pytest.fixture
def parsed(monkeypatch):
    """The numbers of the texts that were annotated."""
    numbers, annotate = [], pipeline.annotate

    def counting(texts, settings):
        docs = annotate(texts, settings)
        numbers.extend(text.number for text in texts)
        return docs

    monkeypatch.setattr(pipeline, "annotate", counting)
    return numbers


@pytest.fixture
def stopped(annotate, table, small_shards, parsed):
    """A run that failed at its fifth row."""
    with pytest.raises(InputError, match="line 6"):
        annotate(table([*ROWS, ["Hi.", "nowhere"]]), "--script-column", "place")
    assert parsed == [0, 1, 2, 3] and not Path("out.jsonl").exists()
    parsed.clear()


def test_a_run_resumes_and_does_again_only_what_changed(stopped, annotate, table, parsed, capsys):
    source = table([*ROWS[:2], ["Birds sing.", ""], *ROWS[3:], ["Hi.", ""]])
    resumed = annotate(source, "--script-column", "place")
    assert parsed == [1, 4] and "Resuming: 3 of 5" in capsys.readouterr().err
    assert sorted(file.name for file in Path().iterdir()) == ["out.jsonl", "posts.csv"]
    assert resumed == annotate(source, "--script-column", "place")


def test_other_settings_reuse_nothing(stopped, annotate, table, parsed):
    assert {line["script"] for line in annotate(table(ROWS), "--script", "cooking pasta")} == {"cooking pasta"}
    assert parsed == [0, 1, 2, 3]


def test_a_damaged_part_is_made_again(stopped, annotate, table, parsed):
    part = next(Path(".out.jsonl.parts").glob("*.part"))
    part.write_bytes(part.read_bytes()[:-1])
    assert len(annotate(table(ROWS), "--script-column", "place")) == 4 and len(parsed) == 1


def test_a_changed_table_changes_the_stamp(tmp_path):
    settings, stamps = Settings(table=str(tmp_path / "table.zip")), set()
    for content in ("old", "newer"):
        Path(settings.table).write_text(content)
        stamps.add(settings.stamp())
    assert len(stamps) == 2


def test_a_pipeline_that_has_seen_many_words_is_replaced():
    nlp = pipeline.pipeline(Settings())
    assert pipeline.pipeline(Settings(script="auto")) is nlp
    for number in range(pipeline.NEW_STRINGS + 1):
        nlp.vocab.strings.add(f"word{number}")
    assert pipeline.pipeline(Settings()) is not nlp


def test_memory_around_the_pipeline_stays_flat(cli, table, monkeypatch):
    monkeypatch.setattr(job, "_encode", lambda settings, form, shard: job.zlib.compress(b"x" * 500 * len(shard)))
    peaks = []
    for count in (2_000, 20_000):
        source = table([["id", "text"], *([number, f"Dog {number} chased a cat."] for number in range(count))])
        tracemalloc.start()
        cli("annotate", source, "-o", "out.jsonl", "--quiet")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert Path("out.jsonl").stat().st_size == 500 * 20_000 and peaks[1] < 1.3 * peaks[0]


def test_a_second_run_to_one_output_is_refused_and_harms_nothing(annotate, table, small_shards, monkeypatch):
    encode, refusals = job._encode, []

    def interrupted(*arguments):
        with pytest.raises(InputError, match="Another run is writing out.jsonl") as refusal:
            annotate(table(name="other.csv"))
        refusals.append(refusal)
        return encode(*arguments)

    monkeypatch.setattr(job, "_encode", interrupted)
    assert len(annotate(table(ROWS))) == len(refusals) == 4


def test_no_file_is_open_when_its_folder_is_deleted(annotate, table, small_shards, monkeypatch):
    """Windows can't delete an open file."""
    remove, held = shutil.rmtree, []

    def checking(folder, **options):
        held.append([file.path for file in psutil.Process().open_files() if str(folder.resolve()) in file.path])
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", checking)
    annotate(table(ROWS))
    with pytest.raises(InputError):
        annotate(table([ROWS[0], ["Hi.", "nowhere"], *ROWS[1:]]), "--script-column", "place")
    assert held and not any(held)


def test_what_a_killed_run_left_is_cleared_away(annotate, table):
    Path(".out.jsonl.parts/scratch").mkdir(parents=True)
    for name in ("lock", "scratch/input", ".123.abc.part"):
        Path(".out.jsonl.parts", name).write_text("left behind")
    assert len(annotate(table(ROWS))) == 4 and not Path(".out.jsonl.parts").exists()


def command(*arguments, **options):
    """The command in a process of its own, with short shards."""
    code = "from spacy_verbpred import cli; from spacy_verbpred.cli.annotating import texts as t\n"
    code += "t.SHARD_CHARACTERS = 1; cli.main()"
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, 2), (signal.SIGTERM, 1)])
def test_a_stopped_run_harms_nothing_and_resumes_to_the_same_bytes(cli, table, small_shards, parsed, stop, jobs):
    source = table([["text"], *([f"Dog {number} broke the ice."] for number in range(60))])
    Path("out.jsonl").write_text("earlier")
    # As a terminal would start it, even if the tests run in the background, where Ctrl-C is ignored.
    foreground = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with command("annotate", source, "-o", "out.jsonl", "--jobs", jobs, **foreground) as process:
        while process.poll() is None and len(list(Path().glob(".*/[0-9a-f]*.part"))) < 5:
            time.sleep(0.005)
        os.killpg(process.pid, stop)
        errors = process.stderr.read().decode()
    assert process.returncode == 128 + stop and "Traceback" not in errors and "Warning" not in errors
    assert Path("out.jsonl").read_text() == "earlier"
    cli("annotate", source, "-o", "out.jsonl")
    assert 0 < len(parsed) <= 55
    cli("annotate", source, "-o", "fresh.jsonl")
    assert Path("out.jsonl").read_bytes() == Path("fresh.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [(["annotate", "absent.csv"], 1, "Error: Can't read absent.csv"), (["annotate", "a", "--per", "x"], 2, "'word'")],
)
def test_exit_codes(tmp_path, arguments, code, message):
    with command(*arguments, cwd=tmp_path) as process:
        errors = process.stderr.read().decode()
    assert process.returncode == code and message in errors and "Traceback" not in errors


@pytest.mark.parametrize("name", [[], ["annotate"], ["report"], ["clusters"]])
def test_help_has_examples_and_imports_little(name):
    arguments = [sys.executable, "-X", "importtime", "-m", "spacy_verbpred", *name, "--help"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "Examples:" in done.stdout and "typer" in imported and not imported & {"spacy", "numpy", "joblib"}
