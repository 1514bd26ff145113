"""FrameNet 1.7's verb exemplars, and how well a clustering of them agrees with their frames."""

from collections.abc import Hashable, Iterator, Sequence
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from training import nltk_corpora

from .parsing import cached

AT_LEAST, AT_MOST = 20, 100


def exemplars(nlp: Language) -> list[Doc]:
    """Parsed sentences, whose `user_data` holds the `verb`, its `frame` and the `offset` of the target."""

    def parse() -> Iterator[Doc]:
        for doc, labels in tqdm(nlp.pipe(_read(), as_tuples=True, batch_size=128), "FrameNet", unit="sentence"):
            doc.user_data.update(labels)
            yield doc

    return cached("framenet", nlp, parse)


def _read() -> Iterator[tuple[str, dict[str, object]]]:
    nltk_corpora.require("framenet_v17")
    from nltk.corpus import framenet

    # NLTK's own view of the sentences takes longer than parsing them.
    for entry in framenet.xml("luIndex.xml").iterfind("{*}lu[@hasAnnotation='true']"):
        if not entry.get("name").endswith(".v"):
            continue
        with framenet.abspath(f"lu/lu{entry.get('ID')}.xml").open() as file:
            sentences = ElementTree.parse(file).iterfind(".//{*}sentence")
        targets = [(s.findtext("{*}text", ""), s.find(".//{*}layer[@name='Target']/{*}label")) for s in sentences]
        found = [(text, int(label.attrib["start"])) for text, label in targets if label is not None]
        for text, offset in found[:AT_MOST] if len(found) >= AT_LEAST else []:
            yield text, {"verb": entry.get("name")[:-2], "frame": entry.get("frameName"), "offset": offset}


def scores(clusters: Sequence[Hashable], frames: Sequence[Hashable]) -> dict[str, float]:
    pairs = pd.DataFrame({"cluster": pd.factorize(pd.Series(clusters))[0], "frame": frames}).value_counts()
    total = pairs.sum()
    squares = {by: (pairs**2 / pairs.groupby(by).transform("sum")).sum() / total for by in ("cluster", "frame")}
    purities = [pairs.groupby(by).max().sum() / total for by in ("cluster", "frame")]
    return {
        "precision": squares["cluster"],
        "recall": squares["frame"],
        "B-cubed F": _harmonic(list(squares.values())),
        "purity F": _harmonic(purities),
    }


def _harmonic(values: list[float]) -> float:
    return float(len(values) / np.reciprocal(values).sum())
