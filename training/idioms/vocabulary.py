"""The words that the learned method knows: their compact relatedness, and a short vector for each."""

from pathlib import Path
from typing import Any

import numpy as np

from spacy_verbpred.errors import InputError, TableError
from spacy_verbpred.idioms import relatedness
from spacy_verbpred.idioms.model import IdiomModel
from spacy_verbpred.storage.pipe import load_pipeline
from spacy_verbpred.storage.table import Table

WIDTH = 64
PARTS = ("forms", "form_rows", "frequencies", "factors", "factors_scales", "vectors", "vectors_scales")


def build(compact: Path | None, pipeline: str) -> Table:
    """From a compact table and a pipeline's word vectors. Without a table, the shipped vocabulary."""
    if compact is None:
        shipped = IdiomModel.load().table
        sources = [source for source in shipped.card["sources"] if source.get("use") == "vocabulary"]
        return Table.build({name: shipped[name] for name in PARTS}, kind=relatedness.KIND, sources=sources)
    table = Table.read(compact, kind=relatedness.KIND)
    if "factors" not in table:
        raise TableError(f"{compact} holds exact counts. Name the table that the compact step wrote.")
    nlp = load_pipeline(pipeline)
    if not nlp.vocab.vectors.size:
        raise InputError(f"{pipeline} has no word vectors. Name one that has, such as en_core_web_lg.")
    parts: dict[str, Any] = table.parts()
    vectors = np.zeros((len(parts["frequencies"]), nlp.vocab.vectors_length), np.float32)
    for form, row in zip(parts["forms"], parts["form_rows"], strict=True):
        vectors[row] += nlp.vocab.get_vector(form)
    credit = {"source": f"word vectors of {pipeline} {nlp.meta['version']}", "licence": nlp.meta["license"]}
    sources = [{**source, "use": "vocabulary"} for source in [*table.card["sources"], credit]]
    parts |= relatedness.quantize("vectors", _shorten(vectors, parts["frequencies"]))
    return Table.build(parts, kind=relatedness.KIND, sources=sources)


def _shorten(vectors: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Unit vectors along the main axes of the common words. A word without a vector stays zero."""
    present = vectors.any(axis=1, keepdims=True)
    weights = np.sqrt(frequencies[:, None]) * present
    vectors = _unit(vectors)
    vectors = (vectors - (vectors * weights).sum(axis=0) / max(weights.sum(), 1)) * present
    _, axes = np.linalg.eigh((vectors * weights).T @ vectors)
    return _unit(vectors @ axes[:, ::-1][:, :WIDTH])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
