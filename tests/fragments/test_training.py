import gzip
import json
from math import log2

import pytest
from spacy.tokens import DocBin

from benchmarks.fragments.held_out import normalised_bits
from spacy_verbpred import Scripts
from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments.general import GeneralModel
from spacy_verbpred.storage.table import SHIPPED, Table
from training.fragments import general, scripts
from training.fragments.held_out import is_held_out

TEXTS = ["Pour the pasta into the pot."] * 6 + ["Pour the salt into the pot."] * 3 + ["Set the table. Pour and pour."]


@pytest.fixture
def parsed(parser, tmp_path):
    docs = list(parser.pipe(TEXTS))
    assert not any(map(is_held_out, docs))
    for name, part in {"a": docs[::2], "b": docs[1::2], "empty": []}.items():
        DocBin(docs=part).to_disk(tmp_path / f"{name}.spacy")
    shards = [{"path": f"{name}.spacy"} for name in ("a", "b", "empty")]
    (tmp_path / "parsed.json").write_text(json.dumps({"shards": shards, "sources": []}))
    return tmp_path / "parsed.json"


def built(parsed, **settings):
    general.main(parsed, parsed.parent / "general.zip", parsed.parent / "cache", **settings)
    return GeneralModel(Table.read(parsed.parent / "general.zip", kind="general"))


def test_the_general_model_counts_messages_that_hold_words_in_order(parsed, make, parser):
    model = built(parsed)
    assert model.context_surprisal(["pour", "in.pot"]) == pytest.approx([log2(11 / 10), log2(10 / 9)])
    assert model.context_surprisal(["pour", "pour"])[1] == pytest.approx(log2(10))
    assert model.surprisal_reduction(["salt", "in.pot"]) == pytest.approx([log2(9 / 3), 0])
    assert [score.match for score in model.score(["zebra", "in.pot", "pour"])] == ["unseen", "unigram", "unigram"]
    doc = make(general=str(parsed.parent / "general.zip"))(parser("Into the pot!"))
    assert doc[:]._.completions == [(("pour", "in.pot"), 1, ("pour",), False, None)]


def test_rare_pairs_are_dropped_first_and_a_rebuild_is_identical(parsed):
    model = built(parsed, pairs=3)
    assert [model.score(["pour", noun])[1].match for noun in ("pasta", "salt")] == ["exact", "unigram"]
    assert built(parsed, pairs=3).table.data == model.table.data


def test_the_benchmarks_context_distribution_sums_to_one(parsed):
    model = built(parsed, pairs=3)
    model.unigrams = [bits + 0.1 for bits in model.unigrams]  # leaves some mass for the unknown word
    first = normalised_bits(model, [["pour"]])[1]
    chances = [2 ** (first - 2 * normalised_bits(model, [["pour", word]])[1]) for word in [*model.words, "zebra"]]
    assert sum(chances) == pytest.approx(1)


def test_the_shipped_scripts_step(parsed, tmp_path):
    with pytest.raises(InputError, match="descript.jsonl.gz is missing"):
        scripts.main(parsed, tmp_path, tmp_path / "scripts.zip")
    data = {
        "descript": [{"scenario": "tea", "events": ["Boil water", "Pour water", "Drink tea"]}],
        "clinc150": [{"split": split, "situation": split, "text": "set an alarm"} for split in ("train", "val")],
    }
    (tmp_path / "fragments").mkdir()
    for name, rows in data.items():
        (tmp_path / "fragments" / f"{name}.jsonl.gz").write_bytes(
            gzip.compress("\n".join(map(json.dumps, rows)).encode())
        )
    scripts.main(parsed, tmp_path, tmp_path / "scripts.zip")
    found = Scripts.read(tmp_path / "scripts.zip")
    assert list(found) == ["tea", "train"]
    assert found["tea"].chains()[0].events == ("boil water", "pour water", "drink tea")


def test_the_shipped_tables_fit_their_share():
    assert sum((SHIPPED / f"{name}.zip").stat().st_size for name in ("general", "scripts", "lexicon")) < 7_000_000


def test_two_processes_count_the_same(parsed):
    assert built(parsed, jobs=2).table.data == built(parsed).table.data
