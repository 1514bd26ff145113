"""Train the encoder, and write its table."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import torch

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.encoder.lexicon import Lexicon
from spacy_verbpred.encoder.pieces import Pieces
from spacy_verbpred.storage.table import Table

from .. import nltk_corpora, parsed, steps
from ..cache import code_checksum
from . import export, fitting, lexicon, passages, sources
from .batches import Batcher, Names
from .losses import Tasks

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = 400  # windows, on which the ranges of the layers' inputs are measured
CREDITS = [
    ("WordNet 3.0 and 3.1, and SemCor 3.0", "Princeton University", "WordNet licence"),
    ("UD English EWT", "its annotators", "CC BY-SA 4.0"),
    ("UD English GUM, without its non-commercial genres", "its annotators", "CC BY 4.0; texts CC BY, CC BY-SA or free"),
    ("PropBank's roles for EWT, and its frames", "its annotators and lexicographers", "CC BY-SA 4.0"),
    ("MASC's word senses", "Yuan et al. 2016, and crowd workers", "CC BY 4.0"),
    ("UDS It Happened, version 2", "Rudinger et al. 2018, and crowd workers", "CC BY-SA 4.0"),
    ("LitBank", "Bamman et al. 2020", "CC BY 4.0"),
    ("GAP", "Webster et al. 2018", "Apache-2.0"),
    ("MAGPIE", "Haagsma, Bos and Nissim 2020, and crowd workers", "CC BY 4.0"),
    ("NELL's entities", "Carnegie Mellon University", "not stated"),
    (
        "Model-written sentences and patterns, and model-labelled senses, names, pronouns and idioms",
        "this project",
        "MIT",
    ),
]


def main(
    data: Path, manifest: Path, rolesets: Path, idioms: Path, out: Path, folder: Path, pretrained: str = PRETRAINED,
    updates: int = 24_000, seed: int = 0,
) -> None:  # fmt: skip
    """FOLDER keeps the prepared data and a checkpoint, from which a stopped run goes on."""
    nltk_corpora.require("wordnet", "wordnet31", "semcor", "omw-1.4")
    read = sources.load(sources.Inputs(data, manifest, rolesets, idioms), folder)
    parts = lexicon.parts() | {"vocabulary": fitting.vocabulary(pretrained)}
    names = fitting.names_in(read, parts)
    torch.manual_seed(seed)
    tasks = fitting.untrained(pretrained, parts, names, folder)
    run = steps.checksum(manifest, rolesets, idioms, asdict(names), pretrained, updates, seed, code_checksum(fitting))
    batcher = Batcher(Pieces(parts["vocabulary"]), Lexicon(parts), names)
    fitting.fit(tasks, batcher, read, updates, folder / f"checkpoint-{run}.pt", seed)
    settings = {"pretrained": pretrained, "updates": updates, "seed": seed}
    table(tasks, names, parts, read, settings, parsed.sources(manifest)).write(out)


def table(
    tasks: Tasks, names: Names, parts: dict[str, Any], read: dict[str, sources.Source], settings: dict[str, Any],
    corpus: list[Any],
) -> Table:  # fmt: skip
    batcher = Batcher(Pieces(parts["vocabulary"]), Lexicon(parts), names)
    examples = [batcher.windows(passage)[0] for passage in islice(passages.mixed(read, Random(0)), EXAMPLES)]
    licence = "Apache-2.0" if settings["pretrained"] == PRETRAINED else "see its model card"
    credits = [(settings["pretrained"], "its publisher", licence), *CREDITS]
    return Table.build(
        parts | export.parts(tasks, names, examples),
        kind=Encoder.KIND,
        sources=[dict(zip(("source", "by", "licence"), credit, strict=True)) for credit in credits] + corpus,
        settings=settings,
        counts={
            "verbs": len(parts["entries"]),
            "meanings": len(parts["meaning_synsets"]),
            "nouns": len(parts["nouns"]),
        },
    )


if __name__ == "__main__":
    steps.run(main)
