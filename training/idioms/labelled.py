"""Labelled uses of idioms: MAGPIE's, or the user's own in the same form."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.files.reading import Row, find_column, read_rows
from spacy_verbpred.storage.pipe import load_pipeline
from training.steps import checksum

SENTENCES = "idioms/magpie_sentences.jsonl.gz"
CONTEXTS = "idioms/magpie_context_dev.jsonl.gz"
MAGPIE = {
    "source": "MAGPIE (Haagsma, Bos and Nissim 2020), labelled by crowd workers",
    "repository": "hslh/magpie-corpus",
    "licence": "CC BY 4.0",
}
LABELS = ("literal", "figurative")


class Use(NamedTuple):
    idiom: str
    text: str
    spans: list[tuple[int, int]]
    literal: bool
    split: str


def read(path: Path, split: str | None = None) -> list[Use]:
    """Read a table with the columns `idiom`, `text` and `label`, and optionally `spans` and `split`."""
    if not path.exists():
        raise InputError(f"{path} is missing. docs/idiom_cohesion.md says where to get MAGPIE.")
    return [use for use in map(_use, read_rows(path, wanted=("idiom", "text", "label"))) if split in (None, use.split)]


def _use(row: Row) -> Use:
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
    return Use(idiom, text, spans, label == "literal", str(cell("split")).strip().lower() or "train")


def parse(uses: Sequence[Use], pipeline: str, cache: Path) -> list[Doc]:
    texts = [use.text for use in uses]
    path = cache / f"{checksum(texts, pipeline, spacy.about.__version__)}.spacy"
    if not path.exists():
        docs = DocBin(
            docs=tqdm(
                load_pipeline(pipeline).pipe(texts, disable=["ner"]), total=len(texts), desc="Parsing", unit="text"
            )
        )
        with replacing(path) as scratch:
            docs.to_disk(scratch)
    return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))
