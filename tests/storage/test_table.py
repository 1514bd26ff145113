import gzip
import io
import json
import tracemalloc
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_verbpred import TableError
from spacy_verbpred.storage import table as tables
from spacy_verbpred.storage.table import Table

TABLE = Table.build({"words": ["né", "b"], "ids": np.arange(4), "weights": b"\0\1"}, kind="toy", counts={"words": 2})
PACKED = gzip.compress(b"[1]", mtime=0)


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
    assert table["weights"] == b"\0\1"
    assert table.card["counts"] == {"words": 2}


def test_fingerprint_follows_the_content():
    assert Table.build(TABLE.parts(), kind="toy").fingerprint == TABLE.fingerprint
    assert Table.build(TABLE.parts() | {"words": []}, kind="toy").fingerprint != TABLE.fingerprint


def test_pickles_are_refused():
    with pytest.raises(ValueError, match="allow_pickle"):
        Table.build({"objects": np.array([{}])}, kind="toy")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": tables.FORMAT + 1}, "Upgrade"),
        ({"kind": "other"}, "kind 'other'"),
        ({"fingerprint": "0"}, "damaged"),
    ],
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


@pytest.mark.parametrize("path", sorted(tables.SHIPPED.glob("*.zip")), ids=lambda path: path.name)
def test_the_shipped_tables_are_true_to_their_cards(path):
    assert Table.read(path, kind=path.stem).data == tables.installed(path, path.stem).data


def test_a_flipped_byte_in_a_shipped_part_is_refused_when_it_is_read(tmp_path):
    for name, file in (("words", "words.json.gz"), ("ids", "ids.npy.gz"), ("weights", "weights.bytes.raw")):
        data = bytearray(TABLE.data)
        content = zipfile.ZipFile(io.BytesIO(data)).read(file)
        data[data.index(file.encode() + content) + len(file) + len(content) // 2] ^= 0xFF
        (tmp_path / file).write_bytes(data)
        with pytest.raises(TableError, match=f"damaged.*{name}"):
            tables.installed(tmp_path / file, "toy")[name]


@pytest.mark.parametrize("content", [b"", b"not gzip", PACKED[:-9], PACKED[:10] + b"\xff" * 20])
@pytest.mark.parametrize("file", ["ids.json.gz", "ids.npy.gz"])
def test_a_part_that_was_packed_wrongly_is_named(file, content, monkeypatch):
    monkeypatch.setattr(tables, "_encode", lambda name, part: (file, content))
    with pytest.raises(TableError, match="damaged.*'ids'"):
        Table.build({"ids": None}, kind="toy")["ids"]


def test_a_missing_part_is_named():
    with pytest.raises(TableError, match="damaged.*'absent'"):
        TABLE["absent"]


def swollen(file):
    """A small table, true to its fingerprint, in which one file expands to 300 MB."""
    buffer, block = io.BytesIO(), b" " * 10**6
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        if file.endswith(".gz"):
            content = io.BytesIO()
            with gzip.open(content, "wb", compresslevel=1) as packed:
                if ".npy" in file:
                    np.lib.format.write_array_header_1_0(
                        packed, {"descr": "u1", "shape": (10**8,), "fortran_order": False}
                    )
                packed.writelines([block] * 300)
            archive.writestr(file, content.getvalue())
            fingerprint = tables._fingerprint({file: [content.getvalue()]})
            archive.writestr("card.json", json.dumps({"kind": "toy", "format": 2, "fingerprint": fingerprint}))
        else:
            with archive.open(file, "w") as member:
                member.writelines([block] * 300)
    return buffer.getvalue()


@pytest.mark.parametrize("file", ["card.json", "words.bytes.raw", "words.json.gz", "words.npy.gz"])
def test_a_table_that_expands_hugely_is_refused_before_it_does(file, monkeypatch):
    monkeypatch.setattr(tables, "MOST_GROWTH", 20)  # level 1 is quick, but packs only 200 to 1
    data = swollen(file)
    tracemalloc.start()
    try:
        with pytest.raises(TableError, match="expands to more than 20 times"):
            Table(data, kind="toy")["words"]
        assert tracemalloc.get_traced_memory()[1] < 150 * 10**6
    finally:
        tracemalloc.stop()
