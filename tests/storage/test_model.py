import pickle

from spacy_verbpred.storage.model import TableModel
from spacy_verbpred.storage.table import Table

TABLE = Table.build({"words": ["a"]}, kind="toy", counts={"words": 1})


class Toy(TableModel):
    KIND = "toy"

    def __init__(self, table, *, threads=1):
        super().__init__(table, threads=threads)
        self.threads = threads


def test_a_process_holds_one_model_of_a_table(tmp_path):
    TABLE.write(tmp_path / "toy.zip")
    toy = Toy.load(tmp_path / "toy.zip")
    assert toy is Toy.from_bytes(TABLE.data, threads=1) is Toy.loaded(TABLE.fingerprint)
    assert toy is pickle.loads(pickle.dumps(toy))
    assert pickle.loads(pickle.dumps(Toy.from_bytes(TABLE.data, threads=2))).threads == 2
    assert (
        Toy.from_bytes(Table.build(TABLE.parts(), kind="toy", counts={}).data).table.card["counts"] == {}
        and Toy.loaded("0") is None
    )


def test_a_shipped_table_and_its_saved_copy_share_a_model(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_verbpred.storage.model.SHIPPED", tmp_path)
    table = Table.build({"words": ["shipped"]}, kind="toy")
    table.write(tmp_path / "toy.zip")
    saved_first, shipped_first = type("SavedFirst", (Toy,), {}), type("ShippedFirst", (Toy,), {})
    assert saved_first.from_bytes(table.data) is saved_first.load()
    assert shipped_first.load() is shipped_first.from_bytes(table.data)
