import math
from pathlib import Path

import numpy as np
import pytest
import srsly
from spacy.tokens import DocBin

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.errors import InputError, TableError
from spacy_verbpred.idioms import relatedness
from spacy_verbpred.idioms.model import IdiomModel
from spacy_verbpred.idioms.network import Network, probabilities
from spacy_verbpred.idioms.spans import locate
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.storage.table import Table
from training.idioms import candidates, compact, count, fitting, held_out, labelled, lexicon, train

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


@pytest.mark.downloads(train.ENCODER)
def test_training_with_an_encoder_and_the_corpus(build, find, make_pipe):
    pytest.importorskip("spacy_transformers")
    (build / "list.txt").write_text("\ufeff# Mine\r\nbreak the ice\r\n\r\n", encoding="utf-8")
    lists, uses = [build / "list.txt"], build / "candidates.jsonl"
    candidates.main(build / "parsed.json", uses, build / "cache", lists)
    settings = {"encoder": train.ENCODER, "layers": 1, "vectors": "en_core_web_md"}
    train.main(
        [build / "mine.jsonl"], build / "all.zip", build / "cache", lists, build / "compact.zip", uses, **settings
    )
    assert IdiomModel.load(build / "all.zip").table.card["counts"] == {"idioms": 2, "labelled": 30, "model_labelled": 2}
    pipe = make_pipe(table=str(build / "all.zip"), method="transformer")
    labels = [find(f"The {nouns[0]} herded clouds again.", pipe)[0].label for nouns in (SKY, OFFICE)]
    assert labels == ["literal", "figurative"]


@pytest.mark.downloads(train.ENCODER)
def test_candidates_leave_out_the_held_out_idioms(build, tmp_path):
    pytest.importorskip("spacy_transformers")
    (tmp_path / "idioms").mkdir()
    (tmp_path / held_out.FORMS).write_text("herd clouds\nbreak the ice\n")
    srsly.write_gzip_jsonl(tmp_path / labelled.SENTENCES, srsly.read_jsonl(build / "mine.jsonl"))
    output = tmp_path / "uses.jsonl"
    candidates.main(build / "parsed.json", output, build / "cache", sentences=build / "mine.jsonl", data=tmp_path)
    rows = candidates.read(output)
    assert len(rows) == 30 and {row.idiom for row in rows} == {"herd clouds"}
    assert [rows[0].text[start:end] for start, end in rows[0].spans] == ["herded", "clouds"]


def test_a_labelled_use_needs_spans_only_if_it_lacks_the_idioms_words(tmp_path):
    def spans_of(text, spans=()):
        rows = [labelled.Labelled("break a leg", text, spans, 1.0, "train")]
        return [
            use.span.text for use in labelled.as_uses(rows, IdiomModel.load().matcher(), "en_core_web_sm", tmp_path)
        ]

    assert spans_of("The horse fell and broke a leg.") == ["broke a leg"]  # which the component would pass over
    assert spans_of("He fractured a leg.", [(3, 18)]) == ["leg"]
    with pytest.raises(InputError, match="Give its spans"):
        spans_of("He fractured a leg.")


def test_the_written_sentences_have_their_idioms_words(parser):
    matcher = IdiomModel.load().matcher()
    for row in labelled.read(Path(__file__).parents[2] / "assets/idioms/sentences.tsv"):
        words = Words(parser.make_doc(row.text))
        assert locate(matcher, words, 0, len(words.forms), row.idiom), row.text


def test_the_blend_trusts_whichever_knows_better(parser, pipe):
    (use,) = pipe.candidates(parser("We broke the ice."))
    rows = [labelled.Labelled("break the ice", "", [], float(number % 2), "train") for number in range(40)]
    knowing = np.array([4 * row.p_literal - 2 for row in rows])
    (for_network, for_encoder, _), score = train.blend(rows, [use] * 40, knowing, Encoder.load())
    assert for_network > 1 > abs(for_encoder) and score == 1


def test_a_corrected_lexicon_goes_into_a_table_without_training(tmp_path, find, make_pipe):
    (tmp_path / "mine.csv").write_text("Idiom;Meaning\nbreak the ice;get people talking\n")
    lexicon.main([tmp_path / "mine.csv"], tmp_path / "mine.zip")
    text = "A joke broke the ice, by and large."
    (idiom,) = find(text, make_pipe(table=str(tmp_path / "mine.zip")))
    assert (idiom.meaning, idiom.p_literal) == ("get people talking", pytest.approx(find(text)[0].p_literal, abs=1e-5))


def test_the_numpy_network_is_calibrated_on_held_out_idioms():
    chance = np.random.default_rng(0)
    numbers = chance.normal(3, 2, (4000, 2)).astype(np.float32)
    cues = [["up"] if up else [] for up in chance.random(4000) < 0.5]
    truth = 1 / (1 + np.exp(-(numbers[:, 0] - 4 + 2 * np.array(list(map(len, cues))))))
    targets = (chance.random(4000) < truth).astype(np.float32)
    examples = fitting.Examples([str(n % 100) for n in range(4000)], cues, numbers, targets, 4000)
    parts, unseen = fitting.fit("test", examples, fitting.Recipe(epochs=8, rate=3e-3, dropout=0.0), seed=0)
    assert np.abs(probabilities(Network(parts, "test").logits(cues, numbers)) - truth).mean() < 0.03
    assert np.abs(probabilities(unseen) - truth).mean() < 0.04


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
