"""The two pipes that stand before and after the parser."""

from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..storage import records
from ..storage.pipe import COMPONENTS, TablePipe
from .copying import normalised, split
from .spelling import Speller
from .words import standard_words

ANALYSERS = {
    *("tagger", "morphologizer", "parser", "beam_parser", "attribute_ruler"),
    *("lemmatizer", "trainable_lemmatizer", "ner", "beam_ner"),
}


def add_social_text(nlp: Language, *, table: str | Path | None = None) -> Language:
    """Have the pipeline analyse posts in standard spelling. Docs keep the text as it was typed."""
    is_new = "social_text" not in nlp.component_names
    if is_new or table:
        speller = Speller.load(table)
        normaliser: Any = nlp.add_pipe("social_text", first=True) if is_new else nlp.get_pipe("social_text")
        normaliser.speller = speller
    if is_new:
        nlp.add_pipe("social_text_restore", after=_last_reader(nlp))
    return nlp


def _last_reader(nlp: Language) -> str:
    """The last component that is to read the normalised copy. Our own read the user's text."""
    last = "social_text"
    for name in nlp.component_names:
        factory = nlp.get_pipe_meta(name).factory
        if factory in COMPONENTS:
            break
        if factory in ANALYSERS:
            last = name
    return last


class Normaliser(TablePipe):
    """Hands a normalised copy down the pipeline, from which `restore` gets the user's Doc back."""

    name = "social_text"

    @staticmethod
    def register() -> None:
        records.extend(Token, {records.STANDARD_WORD: None})

    @cached_property
    def speller(self) -> Speller:
        return Speller.load()

    def __call__(self, doc: Doc) -> Doc:
        doc, pieces = split(doc, self.speller.splits)
        return normalised(doc, standard_words(doc, self.speller), pieces)

    def to_files(self) -> dict[str, bytes]:
        return {"table.zip": self.speller.table.data}

    def from_files(self, files: dict[str, bytes]) -> None:
        self.speller = Speller.from_bytes(files["table.zip"])
