"""Senses, types and antecedents that a language model labelled in the treebanks and the reference corpus.

The files hold places and labels, and none of the text. assets/README.md gives their form.
"""

import csv
import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from pathlib import Path

from nltk.corpus import wordnet

from spacy_verbpred.encoder.words import split

from .. import parsed
from .labels import Document, Word
from .lexicon import ASSETS
from .senses import label_words

Row = dict[str, str]


def label_treebank(documents: Mapping[str, Document]) -> None:
    for row in _rows("treebank_senses"):
        if row["document"] in documents:
            word = documents[row["document"]][int(row["word"])]
            of_roleset = word.meanings
            _label_sense(word, row["labels"])
            if of_roleset:  # PropBank's annotators outrank the model, which only narrows their choice
                word.meanings = tuple(meaning for meaning in word.meanings if meaning in of_roleset) or of_roleset


def read_senses(corpus: Path) -> Iterator[Document]:
    return _passages(corpus, "corpus_senses", _label_sense)


def read_pronouns(corpus: Path) -> Iterator[Document]:
    return _passages(corpus, "corpus_pronouns", _label_pronoun)


def _label_sense(word: Word, labels: str) -> None:
    """Any of the labels is right. Each is a type, or a lemma with its synset."""
    meanings: list[tuple[str, str]] = []
    types: list[str] = []
    for entry, _, synset in (label.partition("=") for label in labels.split("|")):
        found = Word(word.text, word.number, types=() if synset else (entry,))
        label_words([found], entry, [wordnet.synset(synset)] if synset else [])
        word.lemma = found.lemma or word.lemma
        meanings += found.meanings
        types += found.types
    word.meanings, word.types = tuple(meanings), tuple(dict.fromkeys(types))


def _label_pronoun(word: Word, labels: str) -> None:
    word.antecedents = tuple(int(number) for number in labels.split("|") if number)


def _passages(corpus: Path, name: str, label: Callable[[Word, str], None]) -> Iterator[Document]:
    """There are none in another corpus than the reference."""
    by_document = defaultdict(list)
    for row in _rows(name):
        by_document[row["document"]].append(row)
    for doc in (doc for shard in parsed.shards(corpus) for doc in parsed.read_shard(shard)):
        listed = by_document.pop(doc.user_data.get("id", ""), [])
        text = doc.text if listed else ""
        for (start, end), rows in groupby(listed, key=lambda row: (int(row["start"]), int(row["end"]))):
            words = split(text[start:end])
            passage = [Word(word, i, starts_paragraph=i in words.paragraphs) for i, word in enumerate(words.texts)]
            for row in rows:
                label(passage[int(row["word"])], row["labels"])
            yield passage
        if not by_document:
            return


def _rows(name: str) -> list[Row]:
    with gzip.open(ASSETS / "encoder" / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
