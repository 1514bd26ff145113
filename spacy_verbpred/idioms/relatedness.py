"""How related two words are, from 0 to 1: by Normalised Google Distance, exact or compact, or by word vectors."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..errors import PipelineError
from ..language.words import is_content
from ..storage.table import Table

KIND = "idiom_relatedness"


def ngd_relatedness(together: np.ndarray, first: np.ndarray, second: np.ndarray, total: int) -> np.ndarray:
    """1 − NGD, or 0 where that is negative, from the passages that hold both words and those that hold each."""
    rows, columns = np.log(first, dtype=np.float32)[:, None], np.log(second, dtype=np.float32)
    with np.errstate(divide="ignore"):
        apart = np.maximum(rows, columns) - np.log(together, dtype=np.float32)
    # A word that is in every passage would divide by zero.
    return np.clip(1 - apart / np.maximum(np.float32(np.log(total)) - np.minimum(rows, columns), 1e-6), 0, 1)


def quantize(name: str, vectors: np.ndarray) -> dict[str, np.ndarray]:
    """A table's parts for a matrix, at a byte a number."""
    scales = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9).astype(np.float32) / 127
    return {name: np.rint(vectors / scales).astype(np.int8), f"{name}_scales": scales}


class Quantized:
    """Such a matrix. Only the rows that are asked for are scaled back, which saves time and memory at the start."""

    def __init__(self, name: str, parts: Any) -> None:
        self._bytes, self._scales = parts[name], parts[f"{name}_scales"]

    def __len__(self) -> int:
        return len(self._bytes)

    def __getitem__(self, rows: np.ndarray | slice) -> np.ndarray:
        return self._bytes[rows] * self._scales[rows]


class Counted:
    """The content words of a corpus. `rows` maps each form to its lemma's row; row 0 stands for no word."""

    def __init__(self, table: Table) -> None:
        self.rows: dict[str, int] = dict(zip(table["forms"], table["form_rows"].tolist(), strict=True))
        self.frequencies: np.ndarray = table["frequencies"]
        self.total = int(self.frequencies[0])
        self.known: Container[str] = self.rows
        self.idfs = np.log(self.total / self.frequencies, dtype=np.float32)

    def idf(self, forms: Sequence[str]) -> np.ndarray:
        return self.idfs[[self.rows[form] for form in forms]]


class Exact(Counted):
    """Keeps the passages of every word, so that any two can be counted together."""

    def __init__(self, table: Table) -> None:
        from scipy.sparse import csr_array

        super().__init__(table)
        ends = np.cumsum([0, 0, *self.frequencies[1:]])
        passages = table["passages"]
        shape = (len(self.frequencies), self.total)
        self.passages = csr_array((np.ones(len(passages), np.float32), passages, ends), shape=shape)

    def __call__(self, forms: Sequence[str]) -> np.ndarray:
        rows = [self.rows[form] for form in forms]
        passages, frequencies = self.passages[rows], self.frequencies[rows]
        return ngd_relatedness((passages @ passages.T).toarray(), frequencies, frequencies, self.total)


class Compact(Counted):
    """Keeps a vector for each word, such that the product of two comes close to their exact relatedness."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.factors = Quantized("factors", table)

    def __call__(self, forms: Sequence[str]) -> np.ndarray:
        return self.between(np.array([self.rows[form] for form in forms], dtype=np.int32))

    def between(self, rows: np.ndarray) -> np.ndarray:
        """The relatedness of each two rows along the last axis."""
        factors = self.factors[rows]
        related = factors @ factors.swapaxes(-1, -2)
        np.maximum(related, rows[..., None] == rows[..., None, :], out=related)
        return np.minimum(related, 1, out=related)


class Vectors:
    """The cosine of the pipeline's word vectors. They carry no counts, so idf comes from a corpus."""

    def __init__(self, vocab: Vocab, counted: Counted) -> None:
        if not vocab.vectors.size:
            raise PipelineError(
                'relatedness="vectors" needs a pipeline with word vectors. Use spacy.load("en_core_web_md").'
            )
        self._vocab, self._counted = vocab, counted
        self.known: Container[str] = self

    def __contains__(self, form: object) -> bool:
        return isinstance(form, str) and is_content(form) and self._vocab.has_vector(form)

    def idf(self, forms: Sequence[str]) -> np.ndarray:
        counted = self._counted
        return np.array([counted.idf([form])[0] if form in counted.rows else np.log(counted.total) for form in forms])

    def __call__(self, forms: Sequence[str]) -> np.ndarray:
        vectors = np.array([to_numpy(self._vocab.get_vector(form)) for form in forms])
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return np.clip(vectors @ vectors.T, 0, 1)


Relatedness = Exact | Compact | Vectors


def from_table(table: Table) -> Exact | Compact:
    return Exact(table) if "passages" in table else Compact(table)
