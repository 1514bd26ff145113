"""The encoder's training text: where each part comes from, and how often it is read."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
import srsly

from .. import steps
from ..cache import cached
from . import contrasts, idioms, model_labels, patterns, pronouns, senses, treebanks
from .labels import Document
from .lexicon import ASSETS
from .treebanks import read_rows

WHOLE = 0


@dataclass
class Source:
    documents: list[Document]
    passes: float  # over it, in about 14,000 updates
    passage: int  # the most words that are read together, or WHOLE


@dataclass
class Inputs:
    data: Path
    corpus: Path  # the manifest of a parsed corpus
    rolesets: Path  # the meanings of each of PropBank's rolesets
    idioms: Path  # labelled uses beside MAGPIE's

    def file(self, name: str) -> Path:
        return steps.labelled(self.data, name)

    def rows(self, name: str) -> list:
        return read_rows(self.file(name))


def load(inputs: Inputs, folder: Path) -> dict[str, Source]:
    labelled = [*sorted(inputs.file("context").glob("*.gz")), inputs.file("idioms/magpie_sentences.jsonl.gz")]
    labelled += [*sorted(ASSETS.glob("encoder/*")), *sorted(ASSETS.glob("predicates/*.yml"))]

    def kept(read: Callable[[Inputs], Iterable[Document]], *files: Path) -> list[Document]:
        def write(path: Path) -> None:
            path.write_bytes(pickle.dumps(list(read(inputs))))

        return pickle.loads(cached(folder, ".pickle", write, read.__name__, *labelled, *files).read_bytes())

    sources = {
        "ewt": Source(kept(_ewt, inputs.rolesets), 10, 100),
        "gum": Source(kept(_gum), 10, 280),
        "patterns": Source(kept(_patterns), 1.7, 70),
        "semcor": Source(kept(_semcor), 4.5, 100),
        "masc": Source(kept(_masc), 0.8, 100),
        "wordnet": Source(kept(_wordnet), 4, WHOLE),
        "compounds": Source(kept(_compounds), 1, WHOLE),
        "nouns": Source(kept(_nouns), 15, WHOLE),
        "propbank": Source(kept(_propbank, inputs.rolesets), 1.5, WHOLE),
        "corpus_senses": Source(kept(_corpus_senses, inputs.corpus), 4.5, WHOLE),
        "corpus_pronouns": Source(kept(_corpus_pronouns, inputs.corpus), 4, WHOLE),
        "litbank": Source(kept(_litbank), 3, 280),
        "gap": Source(kept(_gap), 3, WHOLE),
        "magpie": Source(kept(_magpie), 2.2, WHOLE),
        "idioms": Source(kept(_idioms, inputs.idioms), 1.5, WHOLE),
    }
    sentences = (one for name in ("wordnet", "nouns", "corpus_senses") for one in sources[name].documents)
    return sources | {"contrasts": Source(list(contrasts.pairs(sentences)), 1, WHOLE)}


def _ewt(inputs: Inputs) -> Iterable[Document]:
    roles = {row["sent_id"]: row for row in inputs.rows("context/roles-train.jsonl.gz")}
    factuality = {tuple(row["words"]): row for row in inputs.rows("context/factuality-train.jsonl.gz")}
    meanings = srsly.read_json(inputs.rolesets)
    documents = treebanks.documents(inputs.file("context/ewt-train.conllu.gz"), roles, factuality, meanings)
    model_labels.label_treebank(documents)
    return documents.values()


def _gum(inputs: Inputs) -> Iterable[Document]:
    documents = treebanks.documents(inputs.file("context/gum-train.conllu.gz"))
    for row in inputs.rows("context/coreference-train.jsonl.gz"):
        if row["doc"] in documents:
            pronouns.label_treebank(documents[row["doc"]], row["mentions"])
    model_labels.label_treebank(documents)
    return documents.values()


def _patterns(inputs: Inputs) -> Iterable[Document]:
    files = (inputs.file(f"context/{name}-train.conllu.gz") for name in ("ewt", "gum"))
    return patterns.read(document for file in files for document in treebanks.documents(file).values())


def _semcor(inputs: Inputs) -> Iterable[Document]:
    return senses.read_semcor()


def _masc(inputs: Inputs) -> Iterable[Document]:
    return senses.read_masc(inputs.rows("context/senses-masc.jsonl.gz"))


def _wordnet(inputs: Inputs) -> Iterable[Document]:
    return senses.read_wordnet()


def _compounds(inputs: Inputs) -> Iterable[Document]:
    return senses.read_compounds()


def _nouns(inputs: Inputs) -> Iterable[Document]:
    return senses.read_written_nouns()


def _propbank(inputs: Inputs) -> Iterable[Document]:
    return senses.read_rolesets(inputs.rows("context/rolesets.jsonl.gz"), srsly.read_json(inputs.rolesets))


def _corpus_senses(inputs: Inputs) -> Iterable[Document]:
    return model_labels.read_senses(inputs.corpus)


def _corpus_pronouns(inputs: Inputs) -> Iterable[Document]:
    return model_labels.read_pronouns(inputs.corpus)


def _litbank(inputs: Inputs) -> Iterator[Document]:
    nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])
    rows = inputs.rows("context/coreference-train.jsonl.gz")
    return (pronouns.read_fiction(row, nlp) for row in rows if not row["doc"].startswith("GUM"))


def _gap(inputs: Inputs) -> Iterable[Document]:
    return pronouns.read_gap(inputs.file("context/gap-train.tsv.gz"))


def _magpie(inputs: Inputs) -> Iterable[Document]:
    return idioms.read(idioms.magpie_rows(inputs.rows("idioms/magpie_sentences.jsonl.gz")), most=60)


def _idioms(inputs: Inputs) -> Iterable[Document]:
    rows: list[Any] = list(srsly.read_jsonl(inputs.idioms))
    written = [row for row in rows if row["p_literal"] in (0, 1)]  # the only literal uses of most idioms
    return idioms.read(written * 3 + rows, most=60)
