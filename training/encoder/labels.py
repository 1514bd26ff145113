"""Labelled text, in one form for every source. A label that a source lacks is left empty, and isn't trained on."""

from collections.abc import Iterable
from dataclasses import dataclass

from spacy_verbpred.encoder.words import split


@dataclass(slots=True)
class Word:
    """Words point to each other by `number`, which holds while a document is cut up and its words are varied."""

    text: str
    number: int
    starts_sentence: bool = False
    starts_paragraph: bool = False
    tag: str = ""  # "VERB VBN", or "VERB VBN passive"
    head: int = -1  # a root is its own head
    relation: str = ""
    arguments: dict[int, str] | None = None  # of a verb: the role of each
    has_all_arguments: bool = True
    happened: float | None = None  # from 0 to 1
    lemma: str = ""
    meanings: tuple[tuple[str, str], ...] = ()  # verb entries and synsets, any of which is right
    may_be_phrase: bool = True  # whether the source would have marked "turn off" as such
    types: tuple[str, ...] = ()  # any of which is right
    antecedents: tuple[int, ...] | None = None  # of a pronoun; empty if it stands for nothing before it
    literal: float | None = None  # on each word of an idiom


Document = list[Word]


def append(document: Document, tokens: Iterable[str]) -> list[list[Word]]:
    """Add a sentence, cut as the encoder would cut it, and return the words of each token."""
    start, by_token = len(document), []
    for token in tokens:
        texts = [token] if token.isalpha() else split(token).texts or [token]
        by_token.append([Word(text, len(document) + i) for i, text in enumerate(texts)])
        document += by_token[-1]
    for word in document[start : start + 1]:
        word.starts_sentence = True
    return by_token
