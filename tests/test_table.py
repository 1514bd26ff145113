import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred import TableError
from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.storage.table import Table

TABLE = Table.build({"words": ["né", "b"], "ids": np.arange(4)}, kind="toy", counts={"words": 2})


def rewritten(**changes):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(TABLE.data)) as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            new.writestr(name, json.dumps(TABLE.card | changes) if name == "card.json" else old.read(name))
    return buffer.getvalue()


def test_round_trip(tmp_path):
    TABLE.write(tmp_path / "toy.zip")
    table = Table.read(tmp_path / "toy.zip", kind="toy")
    assert table["words"] == ["né", "b"]
    assert table["ids"].tolist() == [0, 1, 2, 3]
    assert table.card["counts"] == {"words": 2}


def test_fingerprint_follows_the_content():
    assert Table.build(TABLE.parts(), kind="toy").fingerprint == TABLE.fingerprint
    assert Table.build(TABLE.parts() | {"words": []}, kind="toy").fingerprint != TABLE.fingerprint


def test_pickles_are_refused():
    with pytest.raises(ValueError, match="allow_pickle"):
        Table.build({"objects": np.array([{}])}, kind="toy")


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"format": 3}, "Upgrade"), ({"kind": "other"}, "kind 'other'"), ({"fingerprint": "0"}, "damaged")],
)
def test_wrong_cards_are_named(changes, message):
    with pytest.raises(TableError, match=message):
        Table(rewritten(**changes), kind="toy")


def test_missing_file_is_named(tmp_path):
    with pytest.raises(TableError, match="absent.zip"):
        Table.read(tmp_path / "absent.zip", kind="toy")


@given(st.integers(0, len(TABLE.data) - 1))
def test_a_cut_table_is_refused(length):
    with pytest.raises(TableError, match="damaged"):
        Table(TABLE.data[:length], kind="toy")


def test_a_flipped_byte_is_refused_or_harmless():
    for position in range(len(TABLE.data)):
        data = bytearray(TABLE.data)
        data[position] ^= 0xFF
        try:
            table = Table(bytes(data), kind="toy")
        except TableError:
            continue
        assert (table.card, table["words"]) == (TABLE.card, ["né", "b"])


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
