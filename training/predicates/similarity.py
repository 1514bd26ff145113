"""List the frames that FrameNet's tuning half gives to meanings. A build learns from them which senses are alike."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import spacy
from tqdm import tqdm

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.files.atomic import replacing

from .. import steps
from . import framenet
from . import lexicon as lexicons
from .inventory import Inventory

EXEMPLARS = 20  # of each verb in each frame
MIN_USES = 3
MAIN_SHARE = 0.85  # a sense with this much of its verb takes the verb's frames even without exemplars,
LISTED_USES = 10  # as if it had this many


def main(lexicon: Path, out: Path, network: str = "") -> None:
    inventory = Inventory(lexicons.read(lexicon))
    uses = Counter(in_exemplars(Encoder.load(network or None)))
    uses.update(dict.fromkeys(of_plain_verbs(inventory), LISTED_USES))
    names = inventory.names()
    rows = [(*names[meaning], frame, count) for (meaning, frame), count in sorted(uses.items()) if count >= MIN_USES]
    table = pd.DataFrame(rows, columns=["verb", "synset", "frame", "uses"])
    with replacing(out) as scratch:
        table[table.verb.map(framenet.is_for_tuning)].to_csv(scratch, sep="\t", index=False, lineterminator="\n")


def in_exemplars(encoder: Encoder) -> Iterator[tuple[int, str]]:
    nlp = spacy.blank("en")
    for use in tqdm(framenet.exemplars(tuning=True, at_most=EXEMPLARS), "FrameNet", unit="sentence"):
        reading = encoder.read(nlp(use.text))
        for meaning, _ in reading.meanings(bisect_right(reading.tree.offset, use.offset) - 1)[:1]:
            yield meaning, use.label


def of_plain_verbs(inventory: Inventory) -> Iterator[tuple[int, str]]:
    """The frames of the verbs that have hardly more than one sense."""
    shares = np.bincount(inventory.senses, inventory.shares)
    for verb, frame, _ in framenet.units(tuning=True):
        for first in inventory.of_verb.get(verb, [])[:1]:
            if shares[inventory.senses[first]] > MAIN_SHARE:
                yield int(first), frame


if __name__ == "__main__":
    steps.run(main)
