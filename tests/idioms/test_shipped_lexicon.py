import csv
from collections import Counter
from pathlib import Path

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.idioms.lexicon import entries

PATH = Path(__file__).parents[2] / "assets" / "idioms" / "lexicon.tsv"
ENTRIES = {entry.idiom: entry for entry in entries(PATH)}


def test_rows_are_sorted_complete_and_credited():
    with PATH.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    idioms = [row["idiom"] for row in rows]
    assert idioms == list(ENTRIES) == sorted(idioms, key=str.lower)
    assert [row for row in rows if not (row["meaning"] and row["register"] and row["polarity"])] == []
    sources = {source for row in rows for source in row["source"].split("|")}
    assert sources == {"magpie", "li-sporleder", "wiktionary", "project"}


def test_no_wording_belongs_to_two_idioms():
    counts = Counter(form.lower() for entry in ENTRIES.values() for form in (entry.idiom, *entry.variants))
    assert [form for form, count in counts.items() if count > 1] == []


def test_every_synset_is_in_wordnet():
    known = {synset for _, synset in Encoder.load().meanings}
    assert {entry.synset for entry in ENTRIES.values()} - known == {None}
    assert ENTRIES["kick the bucket"].synset == "die.v.01"
    assert ENTRIES["spill the beans"].synset == "unwrap.v.02"
