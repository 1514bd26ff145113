"""Labels for pronouns: the head words of the earlier mentions of what each stands for."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_verbpred.encoder.words import split
from spacy_verbpred.language.words import NEUTER, THIRD_PERSON

from .labels import Document, append

RECENT = 30  # mentions; earlier ones are beyond the encoder's reach


def label_treebank(document: Document, mentions: list[list[int]]) -> None:
    """GUM marks every mention, so a pronoun that it doesn't mark stands for nothing."""
    for word in document:
        if word.text.lower() in THIRD_PERSON:
            word.antecedents = ()

    def head(start: int, end: int) -> int:
        return next((w.number for w in document[start:end] if not start <= w.head < end or w.head == w.number), end - 1)

    _link(document, [(head(start, end), end - start, entity) for start, end, entity in mentions])


def read_fiction(row: Mapping[str, Any], nlp: Language) -> Document:
    """A document of LitBank. It has no trees, so the pipeline finds the heads of its mentions."""
    document: Document = []
    by_token = [words for sentence in row["sentences"] for words in append(document, sentence)]
    parsed = Doc.from_docs(list(nlp.pipe(Doc(nlp.vocab, words=sentence) for sentence in row["sentences"])))
    heads = [
        (by_token[parsed[start:end].root.i][-1].number, end - start, entity) for start, end, entity in row["mentions"]
    ]
    _link(document, heads)
    for word in document:
        if word.text.lower() in NEUTER and not word.antecedents:
            word.antecedents = None
    return document


def _link(document: Document, mentions: list[tuple[int, int, int]]) -> None:
    earlier: defaultdict[int, list[int]] = defaultdict(list)
    for head, length, entity in sorted(mentions):
        if length == 1 and document[head].text.lower() in THIRD_PERSON:
            document[head].antecedents = tuple(earlier[entity][-RECENT:])
        earlier[entity].append(head)


def read_gap(path: Path) -> Iterator[Document]:
    """GAP marks one name for a pronoun. The other mentions of that name count too."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        words = split(row["Text"])
        right = next((name for name in "AB" if row[f"{name}-coref"] == "TRUE"), None)
        if right is None or int(row["Pronoun-offset"]) not in words.starts:
            continue
        document: Document = []
        append(document, words.texts)
        pronoun = words.starts.index(int(row["Pronoun-offset"]))
        other = row["B" if right == "A" else "A"]
        parts = {*split(row[right]).texts} - {*split(other).texts}
        name_end = int(row[f"{right}-offset"]) + len(row[right])
        heads = [
            i
            for i, text in enumerate(words.texts[:pronoun])
            if words.ends[i] == name_end or text in parts and text.istitle() and not words.texts[i + 1].istitle()
        ]
        if heads and len(document) == len(words.texts):
            document[pronoun].antecedents = tuple(heads)
            yield document
