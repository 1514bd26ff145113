import math

import numpy as np
import pytest
import srsly
from spacy.tokens import DocBin

from spacy_verbpred.errors import InputError, TableError
from spacy_verbpred.idioms import features, model, relatedness
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.storage.table import Table
from training.idioms import candidates, cohesive, compact, count, fitting, labelled, train

CORPUS = [
    "Ships break the ice on frozen lakes.",
    "The frozen lake had ice.",
    "Ice melts.",
    "Guests tell jokes to break the ice at parties.",
    "A guest told a joke.",
    "Dogs bark.",
    "",
    "Cats purr.",
]
SKY = ["pilot", "wind", "storm", "plane", "balloon", "breeze"]
OFFICE = ["manager", "lawyer", "committee", "director", "accountant", "banker"]


@pytest.fixture(scope="module")
def build(tmp_path_factory, parser):
    folder = tmp_path_factory.mktemp("build")
    for number, texts in enumerate((CORPUS[:3], CORPUS[3:], [])):
        DocBin(docs=parser.pipe(texts)).to_disk(folder / f"{number}.spacy")
    shards = [{"path": f"{number}.spacy"} for number in range(3)]
    srsly.write_json(folder / "parsed.json", {"shards": shards, "sources": [{"source": "tests"}]})
    count.main(folder / "parsed.json", folder / "counts.zip", folder / "cache")
    compact.main(folder / "counts.zip", folder / "compact.zip")
    rows = [
        {"idiom": "herd clouds", "text": f"The {noun} {verb} clouds again.", "label": label}
        for nouns, label in ((SKY, "literal"), (OFFICE, "figurative"))
        for noun in nouns[:-1]
        for verb in ("herded", "herds", "was herding")
    ]
    srsly.write_jsonl(folder / "mine.jsonl", rows)
    return folder


def test_counts_give_exact_ngd(build):
    exact = relatedness.Exact(Table.read(build / "counts.zip", kind=relatedness.KIND))
    related = exact(["ice", "lakes", "lake", "dogs"])
    ngd = (math.log(4) - math.log(2)) / (math.log(7) - math.log(2))
    assert related[0].tolist() == pytest.approx([1, 1 - ngd, 1 - ngd, 0])
    assert "the" not in exact.known


def test_counting_resumes_and_repeats_itself(build, monkeypatch):
    monkeypatch.setattr(count.parsed, "read_shard", None)
    count.main(build / "parsed.json", build / "again.zip", build / "cache")
    assert (build / "again.zip").read_bytes() == (build / "counts.zip").read_bytes()


def test_two_processes_count_as_one_does(build):
    count.main(build / "parsed.json", build / "two.zip", build / "other cache", jobs=2)
    assert (build / "two.zip").read_bytes() == (build / "counts.zip").read_bytes()


def test_the_compact_form_is_close_to_the_exact(build):
    exact, small = (
        relatedness.from_table(Table.read(build / n, kind=relatedness.KIND)) for n in ("counts.zip", "compact.zip")
    )
    forms = list(exact.rows)
    assert np.corrcoef(exact(forms).ravel(), small(forms).ravel())[0, 1] > 0.9


@pytest.mark.parametrize("name", ["counts.zip", "compact.zip"])
def test_the_component_uses_and_keeps_built_counts(build, find, make_pipe, name):
    saved = make_pipe(method="graph", relatedness=str(build / name)).to_bytes()
    pipe = make_pipe(method="graph", relatedness="gone.zip").from_bytes(saved)
    (idiom,) = find("Ships break the ice on frozen lakes in Siberia, and dogs bark.", pipe)
    assert set(idiom.graph()) == {"ships", "break", "ice", "frozen", "lakes", "dogs", "bark"}
    assert idiom.graph().edges["ice", "frozen"]["weight"] > idiom.graph().edges["ice", "dogs"]["weight"]


def test_training_on_own_data(build, find, make_pipe):
    train.main([build / "mine.jsonl"], build / "mine.zip", build / "cache")
    pipe = make_pipe(table=str(build / "mine.zip"))
    labels = [find(f"The {nouns[-1]} herded clouds again.", pipe)[0].label for nouns in (SKY, OFFICE)]
    assert labels == ["literal", "figurative"]
    assert "break the ice" in pipe.idioms
    with pytest.raises(TableError, match="without an encoder"):
        find("We broke the ice there.", make_pipe(table=str(build / "mine.zip"), method="transformer"))


def test_training_with_an_encoder_and_the_corpus(build, find, make_pipe):
    pytest.importorskip("spacy_transformers")
    (build / "list.txt").write_text("\ufeff# Mine\r\nbreak the ice\r\n\r\n", encoding="utf-8")
    lists, uses = [build / "list.txt"], build / "candidates.spacy"
    candidates.main(build / "parsed.json", uses, build / "cache", lists)
    settings = {"encoder": train.ENCODER, "layers": 1, "vectors": "en_core_web_md"}
    train.main(
        [build / "mine.jsonl"], build / "all.zip", build / "cache", lists, build / "compact.zip", uses, **settings
    )
    assert Table.read(build / "all.zip", kind=model.KIND).card["counts"] == {
        "idioms": 2,
        "labelled": 30,
        "model_labelled": 2,
    }
    pipe = make_pipe(table=str(build / "all.zip"), method="transformer")
    assert [find(f"The {nouns[0]} herded clouds again.", pipe)[0].label for nouns in (SKY, OFFICE)] == list(
        labelled.LABELS
    )


def test_made_up_literal_uses_have_a_more_related_context(parser, pipe):
    shipped = pipe._model
    words = Words(parser("A silly game broke the ice among the shy guests at dinner."))
    _, row = features.describe(words, pipe._matcher(words)[0], shipped.relatedness.rows)
    rows, targets = np.array([row] * 100), np.arange(100) % 2
    copied, copies = cohesive.cohesive_uses(["x"] * 100, rows, targets, shipped._vectors, shipped.relatedness, 0)
    ties = shipped.relatedness.between(np.vstack([row, copies]))[:, 0, features.CONTEXT].sum(axis=1)
    assert len(copied) and not targets[copied].any()
    assert (copies[:, features.IDIOM] == row[features.IDIOM]).all() and (ties[1:] > ties[0]).all()


def test_the_numpy_network_is_calibrated_on_held_out_idioms():
    chance = np.random.default_rng(0)
    numbers = chance.normal(3, 2, (4000, 2)).astype(np.float32)
    cues = [["up"] if up else [] for up in chance.random(4000) < 0.5]
    truth = 1 / (1 + np.exp(-(numbers[:, 0] - 4 + 2 * np.array(list(map(len, cues))))))
    targets = (chance.random(4000) < truth).astype(np.float32)
    examples = fitting.Examples([str(n % 100) for n in range(4000)], cues, numbers, targets, 4000)
    parts, score = fitting.fit("test", examples, fitting.Recipe(epochs=8, rate=3e-3, dropout=0.0), seed=0)
    assert np.abs(train.Network(parts, "test")(cues, numbers) - truth).mean() < 0.03
    assert score > 0.75


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "uses.jsonl",
            b'\xef\xbb\xbf{"Idiom": "at sea", "Text": "At sea.", "Label": " Literal", "spans": [[0, 6]]}\r\n\r\n',
        ),
        ("uses.csv", "My uses\nIdiom;Text;Label;Spans\nat sea;At sea.;LITERAL;[[0, 6]]\n;;;\n".encode("utf-16")),
    ],
)
def test_labelled_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert labelled.read(tmp_path / name, "train") == [("at sea", "At sea.", [(0, 6)], True, "train")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"idiom": "at sea", "text": "At sea.", "label": "literal", "spans": [3, 6]}', "line 1 .* not pairs"),
        ('{"idiom": "at sea", "text": "At sea."}', "line 1 has no label"),
        ('{"idiom": "at sea", "text": "At sea.", "label": "yes"}', "line 1 has the label 'yes'"),
        ('{"idiom": "at sea", "text": "At sea.", "label": "literal", "spans": [[3, 60]]}', "line 1 .* spans"),
        ('{"idiom": "at sea", "text": "At sea.", "label": "literal"}', "both literal and figurative"),
    ],
)
def test_bad_labelled_data(tmp_path, line, message):
    (tmp_path / "uses.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        train.main([tmp_path / "uses.jsonl"], tmp_path / "out.zip", tmp_path)
