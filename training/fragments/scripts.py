"""Build the shipped scripts.zip from DeScript and CLINC150's training set."""

import random
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from spacy_verbpred.fragments.build import Texts, scripts_of
from spacy_verbpred.fragments.classifier import LONGEST
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline

from ..parsed import read_shard, shards, sources
from ..steps import run
from . import data as public
from .held_out import is_held_out

BACKGROUND_SHARDS = 10
SOURCES = [
    {"source": "DeScript, Wanzare et al. 2016, written by crowd workers", "licence": "not stated"},
    {"source": "CLINC150, Larson et al. 2019, training set", "licence": "CC BY 3.0"},
]


def main(parsed: Path, data: Path, output: Path, model: str = PIPELINE) -> None:
    texts: Texts = {}
    for number, row in enumerate(public.read(data, "descript")):
        texts.setdefault(row["scenario"], {})[str(number)] = row["events"]
    for row in public.read(data, "clinc150"):
        if row["split"] == "train":
            texts.setdefault(row["situation"], {}).setdefault(None, []).append(row["text"])
    nlp = load_pipeline(model)
    background = map(nlp.make_doc, _background(parsed))
    scripts_of(texts, nlp, background=background, sources=SOURCES + sources(parsed)).write(output)


def _background(parsed: Path) -> Iterator[str]:
    """Texts in no script: a sentence of each document, and the opening of every tenth."""
    chance = random.Random(0)
    paths = shards(parsed)
    for shard in tqdm(chance.sample(paths, min(BACKGROUND_SHARDS, len(paths))), desc="Background", unit="shard"):
        for doc in read_shard(shard):
            if len(doc) and not is_held_out(doc):
                yield chance.choice(list(doc.sents)).text
                if chance.random() < 0.1:
                    yield doc[:LONGEST].text


if __name__ == "__main__":
    run(main)
