"""The parts of the encoder's table that come from WordNet, and not from training."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from nltk.corpus import wordnet, wordnet31
from nltk.corpus.reader.wordnet import WordNetError

from spacy_verbpred.encoder.lexicon import NAME_WORDS
from spacy_verbpred.encoder.outputs import PRIOR_STEP
from spacy_verbpred.language import inflection
from spacy_verbpred.storage.table import SHIPPED, Table

from ..predicates.nouns import sense_weight, synset_typer

ASSETS = Path(__file__).parents[2] / "assets"
CORRECTIONS = ASSETS / "predicates" / "nouns.yml"
LEAST_SHARE = 0.01  # added to every type's share, so that the context can give a noun a type that WordNet doesn't


@cache
def type_definitions() -> dict[str, list[Any]]:
    return srsly.read_yaml(ASSETS / "predicates" / "types.yml")


@cache
def typer() -> Callable[[Any], str | None]:
    return cache(synset_typer(wordnet31, type_definitions()))


@cache
def type_of(synset: Any) -> str | None:
    """The type of a synset of WordNet 3.0. Its sense keys lead to 3.1, which types.yml names."""
    for lemma in synset.lemmas():
        try:
            return typer()(wordnet31.lemma_from_key(lemma.key()).synset())
        except WordNetError:
            continue
    return None


def parts() -> dict[str, Any]:
    return verbs() | nouns()


def verbs() -> dict[str, Any]:
    synsets = {synset.name(): i for i, synset in enumerate(sorted(wordnet.all_synsets("v")))}
    meanings = {
        entry.replace("_", " "): list(
            dict.fromkeys(synsets[lemma.synset().name()] for lemma in wordnet.lemmas(entry, "v"))
        )
        for entry in sorted(wordnet.all_lemma_names("v"))
    }
    return {
        "synsets": list(synsets),
        "entries": list(meanings),
        "entry_starts": np.cumsum([0, *map(len, meanings.values())], dtype=np.int32),
        "meaning_synsets": np.concatenate(list(meanings.values())).astype(np.int16),
    }


@cache
def corrected_nouns() -> dict[str, str]:
    listed = srsly.read_yaml(CORRECTIONS)
    return {word.replace("_", " "): name for name, words in listed.items() for word in words.split()}


@cache
def listed_names() -> dict[str, str]:
    return {
        name: kind
        for kind, names in Table.read(SHIPPED / "predicates.zip", kind="predicates")["names"].items()
        for name in names
    }


def nouns() -> dict[str, Any]:
    types = list(type_definitions())
    common: defaultdict[str, Any] = defaultdict(Counter)
    names: defaultdict[str, Any] = defaultdict(Counter)
    for word in wordnet31.all_lemma_names("n"):
        for rank, lemma in enumerate(wordnet31.lemmas(word, "n"), 1):
            if word.count("_") < NAME_WORDS and (kind := typer()(lemma.synset())):
                votes = common if lemma.name().islower() else names
                votes[word.replace("_", " ")][kind] += sense_weight(lemma, rank)
    for word in list(common):  # "glasses" is also the plural of "glass"
        singular = inflection.singular(word)
        if singular != word and singular in common and word.endswith("s"):
            common[word] += common[singular]
    for listed, votes in ((corrected_nouns(), common), (listed_names(), names)):
        for word, kind in listed.items():
            votes[word][kind] += max(2 * votes[word].total(), 1)
    rows = {bytes(len(types)): 0}

    def row(votes: Counter[str]) -> int:
        shares = np.array([votes[name] for name in types]) / votes.total()
        return rows.setdefault(
            (np.log1p(shares / LEAST_SHARE) / PRIOR_STEP).round().astype(np.uint8).tobytes(), len(rows)
        )

    found: dict[str, Any] = {}
    for kind, votes in (("nouns", common), ("names", names)):
        found[kind] = sorted(votes)
        found[f"{kind}_priors"] = np.array([row(votes[word]) for word in found[kind]], dtype=np.uint16)
    parents = {name: parent for name, (parent, *_) in type_definitions().items()}
    return found | {"types": parents, "type_priors": np.array([list(row) for row in rows], dtype=np.uint8)}
