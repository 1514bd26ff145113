"""Labelled uses of idioms: MAGPIE's, or the user's own in the same form."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.reading import Row, find_column, read_rows
from spacy_verbpred.idioms.idiom import LABELS
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.spans import locate, resolve
from spacy_verbpred.idioms.use import Use
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.storage.pipe import load_pipeline
from training.cache import cached

SENTENCES = "idioms/magpie_sentences.jsonl.gz"
CONTEXTS = "idioms/magpie_context_dev.jsonl.gz"
MAGPIE = {
    "source": "MAGPIE (Haagsma, Bos and Nissim 2020), labelled by crowd workers",
    "repository": "hslh/magpie-corpus",
    "licence": "CC BY 4.0",
}


class Labelled(NamedTuple):
    idiom: str
    text: str
    spans: list[tuple[int, int]]
    p_literal: float
    split: str


def read(path: Path, split: str | None = None) -> list[Labelled]:
    """Read a table with the columns `idiom`, `text` and `label`, and optionally `spans` and `split`."""
    if not path.exists():
        raise InputError(f"{path} is missing. docs/methods/idioms.md says where to get MAGPIE.")
    rows = map(_labelled, read_rows(path, wanted=("idiom", "text", "label")))
    return [row for row in rows if split in (None, row.split)]


def _labelled(row: Row) -> Labelled:
    def cell(name: str) -> Any:
        return row.values.get(find_column(row.values, [name]) or "") or ""

    idiom, text, label = str(cell("idiom")).strip(), str(cell("text")), str(cell("label")).strip().lower()
    for name, value in (("idiom", idiom), ("text", text.strip()), ("label", label)):
        if not value:
            raise InputError(f"{row.where} has no {name}. Its columns are: {', '.join(row.values)}.")
    if label not in LABELS:
        raise InputError(f"{row.where} has the label {label!r}, where 'literal' or 'figurative' is needed.")
    spans = cell("spans")
    try:
        pairs = json.loads(spans.strip() or "[]") if isinstance(spans, str) else spans
        spans = sorted((int(start), int(end)) for start, end in pairs)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{row.where} has spans that are not pairs of offsets, such as [[9, 11], [12, 15]]."
        ) from error
    if not all(0 <= start < end <= len(text) and text[start:end].strip() for start, end in spans):
        raise InputError(f"{row.where} has spans that lie outside the words of its text.")
    return Labelled(idiom, text, spans, float(label == "literal"), str(cell("split")).strip().lower() or "train")


def parse(rows: Sequence[Labelled], pipeline: str, cache: Path) -> list[Doc]:
    texts = [row.text for row in rows]

    def write(path: Path) -> None:
        docs = load_pipeline(pipeline).pipe(texts, disable=["ner"])
        DocBin(docs=tqdm(docs, total=len(texts), desc="Parsing", unit="text")).to_disk(path)

    path = cached(cache, ".spacy", write, texts, pipeline, spacy.about.__version__, code=load_pipeline)
    return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))


def as_uses(rows: Sequence[Labelled], matcher: Matcher, pipeline: str, cache: Path) -> list[Use]:
    """Match each labelled use as the component would. Its spans only say where to look."""
    uses = []
    for row, doc in zip(rows, parse(rows, pipeline, cache), strict=True):
        words = Words(doc)
        span = doc.char_span(row.spans[0][0], row.spans[-1][1], alignment_mode="expand") if row.spans else doc[:]
        start, end = (0, 0) if span is None else words.positions(span)
        find = resolve if row.spans and start < end else locate
        match = find(matcher, words, start, end, row.idiom)
        if match is None:
            raise InputError(f"Can't find {row.idiom!r} in {row.text[:200]!r}. Give its spans.")
        uses.append(Use(words, match))
    return uses
