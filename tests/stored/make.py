"""Store a pipeline, Docs and a vectorizer as this release does: `python -m tests.stored.make tests/stored/format-N`.

Run it once for each new format, and never on an older one's folder. The tables are cut down, and the encoder knows
only these texts, so the results are repeatable but not good.
"""

import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import joblib
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_verbpred import build_scripts
from spacy_verbpred.features import VerbPredVectorizer
from spacy_verbpred.storage.table import SHIPPED, Table
from tests.annotations import annotations, pipeline
from training.fragments import general

from . import cutting, replay
from .cutting import TEXTS

SCRIPTS = [None, "soup"]
OWN_IDIOMS = ["eat your own dog food"]


def write_tables(folder):
    def shipped(kind):
        return Table.read(SHIPPED / f"{kind}.zip", kind=kind)

    def write(kind, parts):
        table = Table.build(parts, kind=kind, sources=shipped(kind).card.get("sources", []))
        table.write(folder / f"{kind}.zip")
        return table

    idioms = write("idioms", cutting.idioms(shipped("idioms").parts()))
    nlp = pipeline(components=["verb_predicate"])
    nlp.add_pipe("idiom_cohesion", config={"table": str(folder / "idioms.zip"), "idioms": OWN_IDIOMS})
    with replay.recording() as runs:
        list(nlp.pipe(TEXTS))
        list(map(nlp, TEXTS))  # other windows then share a run
    parts, meanings = cutting.encoder(shipped("encoder").parts(), runs)
    fingerprint, synsets = write("encoder", parts).fingerprint, sorted({entry[-1] for entry in idioms["entries"]})
    write("predicates", cutting.predicates(shipped("predicates").parts(), fingerprint, meanings, synsets))
    write("spelling", cutting.spelling(shipped("spelling").parts()))
    for kind in ("lexicon", "inflections"):
        shutil.copy(SHIPPED / f"{kind}.zip", folder)

    parser = spacy.load("en_core_web_sm")
    soup = ["Throw the leek into the pot."] * 3 + ["Spill the beans into the pot."]
    build_scripts([{"script": "soup", "utterance": text} for text in soup], folder / "scripts.zip", nlp=parser)
    DocBin(docs=parser.pipe(TEXTS + soup)).to_disk(folder / "corpus.spacy")
    srsly.write_json(folder / "parsed.json", {"shards": [{"path": "corpus.spacy"}], "sources": []})
    general.main(folder / "parsed.json", folder / "general.zip", folder / "messages")


def store_pipeline(output):
    """The config keeps these paths, which will be gone, as a user's may be."""
    nlp = spacy.blank("en")
    nlp.add_pipe("social_text")
    nlp.add_pipe("social_text_restore")
    config = {"table": "predicates.zip", "encoder": "encoder.zip"}
    nlp.add_pipe("verb_predicate", config=config).add_types({"zorblax": "food"})
    nlp.add_pipe("idiom_cohesion", config={"table": "idioms.zip"}).add_idioms(OWN_IDIOMS)
    nlp.add_pipe("fragment_surprisal", config={"scripts": "scripts.zip", "general": "general.zip"})
    docs = list(spacy.load("en_core_web_sm").pipe(TEXTS))
    for doc, script in zip(docs, SCRIPTS, strict=True):
        doc._.script = script
        nlp(doc, disable=["social_text"])
    nlp.to_disk(output / "pipeline")
    DocBin(docs=docs, store_user_data=True).to_disk(output / "docs.spacy")
    found = [{"script": doc._.script, "annotations": annotations(doc)} for doc in docs]
    (output / "expected.json").write_text(json.dumps(found) + "\n", encoding="utf-8")


def store_vectorizer(output):
    vectorizer = VerbPredVectorizer(["predicates", "entities", "idioms", "surprisal", "vector"], social=False)
    matrix, columns = vectorizer.fit_transform(TEXTS).toarray().round(4), list(vectorizer.get_feature_names_out())
    joblib.dump(vectorizer, output / "vectorizer.joblib", compress=3)
    rows = [{name: value for name, value in zip(columns, row.tolist(), strict=True) if value} for row in matrix]
    found = {"columns": columns, "rows": dict(zip(TEXTS, rows, strict=True))}
    (output / "features.json").write_text(json.dumps(found) + "\n", encoding="utf-8")


def main(output):
    output.mkdir()
    with TemporaryDirectory() as scratch:
        write_tables(Path(scratch))
        with chdir(scratch), patch("spacy_verbpred.storage.model.SHIPPED", Path(scratch)):
            store_pipeline(output)
            store_vectorizer(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
