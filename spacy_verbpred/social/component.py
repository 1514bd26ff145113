"""The two pipes that stand before and after the parser."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
from spacy.attrs import IDX, LOWER, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..errors import PipelineError
from ..storage.pipe import TablePipe
from ..storage.table import SHIPPED, Table
from .spelling import Speller
from .words import HANDLE, standard_words

ANALYSERS = ("tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer", "ner")
ANALYSIS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD"]
ORIGIN = "social_text_origin"
SPLITS_IN_PLACE = 200  # each costs spaCy a pass over the whole Doc


def add_social_text(nlp: Language, *, table: str | Path | None = None) -> Language:
    """Have the pipeline analyse posts in standard spelling. Docs keep the text as it was typed."""
    if "social_text" not in nlp.component_names:
        analysers = [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory in ANALYSERS]
        if not analysers:
            raise PipelineError('Social text needs a pipeline with a parser, such as spacy.load("en_core_web_sm").')
        normaliser = nlp.add_pipe("social_text", first=True)
        nlp.add_pipe("social_text_restore", after=analysers[-1])
        if table:
            normaliser.from_files({"table.zip": Table.read(table, kind="spelling").data})  # type: ignore[attr-defined]
    return nlp


class Normaliser(TablePipe):
    """Hands a normalised copy down the pipeline, which carries the user's Doc along."""

    name = "social_text"

    def __init__(self) -> None:
        self._use(Table.read(SHIPPED / "spelling.zip", kind="spelling"))

    def __call__(self, doc: Doc) -> Doc:
        doc, split = self._split(doc)
        words = standard_words(doc, self.speller, self.asides)
        offsets, spaced = doc.to_array([IDX, SPACY]).T.tolist()
        words = list(map(split.get, offsets, words))
        kept = [i for i, word in enumerate(words) if word is not None]
        spaces = [bool(spaced[i]) or after > i + 1 or offsets[after] in split for i, after in pairwise(kept)]
        copy = Doc(doc.vocab, words=list(filter(None, words)), spaces=[*spaces, False][: len(kept)])
        copy.user_data[ORIGIN] = doc, kept
        return copy

    def _split(self, doc: Doc) -> tuple[Doc, dict[int, str]]:
        """The Doc with a token for each word of "wanna", and those words by their offsets."""
        words: dict[int, str] = {}
        cuts: dict[int, list[str]] = {}
        for token in doc:
            start = 0
            for piece, word in self.splits.get(token.lower_, ()):
                words[token.idx + start] = word
                cuts.setdefault(token.i, []).append(token.text[start : start + len(piece)])
                start += len(piece)
        if len(cuts) > SPLITS_IN_PLACE:
            return _recut(doc, cuts), words
        with doc.retokenize() as retokenizer:
            for i, texts in cuts.items():
                retokenizer.split(doc[i], texts, heads=[(doc[i], 0)] * len(texts))
        return doc, words

    def _use(self, table: Table) -> None:
        self.table, self.speller = table, Speller(table)
        self.splits: dict[str, list[list[str]]] = table["splits"]
        self.asides = frozenset(table["asides"])

    def to_files(self) -> dict[str, bytes]:
        return {"table.zip": self.table.data}

    def from_files(self, files: dict[str, bytes]) -> None:
        self._use(Table(files["table.zip"], kind="spelling"))


def _recut(doc: Doc, cuts: dict[int, list[str]]) -> Doc:
    """A new Doc with these tokens in pieces, and with what the user may have set before the pipeline."""
    words, spaces = [], []
    for token in doc:
        pieces = cuts.get(token.i, [token.text])
        words += pieces
        spaces += [False] * (len(pieces) - 1) + [bool(token.whitespace_)]
    new = Doc(doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)
    new.cats, new._context = doc.cats, doc._context

    def moved(spans: Iterable[Span]) -> list[Span]:
        return list(filter(None, (new.char_span(s.start_char, s.end_char, s.label, s.kb_id) for s in spans)))

    new.ents = moved(doc.ents)
    new.spans.update({key: moved(spans) for key, spans in doc.spans.items()})
    return new


def restore(copy: Doc) -> Doc:
    """Put the copy's analysis on the user's Doc. A token that was left out hangs on its neighbour, as `dep`."""
    if ORIGIN not in copy.user_data:
        return copy
    doc, kept = copy.user_data.pop(ORIGIN)
    doc.user_data.update(copy.user_data)
    if not len(doc):
        return doc
    add, places = doc.vocab.strings.add, np.array(kept, dtype=np.int64)
    other = [add("XX"), add("X"), doc.vocab.morphology.add(""), 0, add("dep"), 0]
    analysis = np.array([other] * len(doc), dtype=np.uint64)
    analysis[:, 3] = doc.to_array("ORTH")
    numbers = np.arange(len(doc))
    heads = places[(places.searchsorted(numbers) - 1).clip(min=0)] if kept else np.zeros_like(numbers)
    if kept:
        analysis[places] = copy.to_array([*ANALYSIS])
        heads[places] = places[np.arange(len(copy)) + copy.to_array("HEAD").astype(np.int64)]
    analysis[:, 5] = (heads - numbers).astype(np.uint64)
    analysis[heads == numbers, 4] = add("ROOT")
    present = [column for column, name in enumerate(ANALYSIS) if not kept or copy.has_annotation(name)]
    if present:
        doc.from_array([ANALYSIS[column] for column in present], analysis[:, present])
    handles = []
    for changed in (doc.to_array(LOWER)[places] != copy.to_array(LOWER)).nonzero()[0].tolist():
        token = doc[kept[changed]]
        if HANDLE.fullmatch(token.text):
            token.lemma = token.orth
            handles.append(Span(doc, token.i, token.i + 1, "PERSON"))
        else:
            token.norm_ = copy[changed].norm_
    entities = [Span(doc, kept[span.start], kept[span.end - 1] + 1, span.label) for span in copy.ents]
    doc.ents = filter_spans([*doc.ents, *handles, *entities])
    return doc
