"""The last back-off: what the table knows that is nearest to a verb that it lacks."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from spacy.strings import get_string_id
from spacy.vocab import Vocab
from thinc.util import to_numpy

from .table import PredicateTable


class NearestVerb:
    def __init__(self, vocab: Vocab, verbs: Iterable[str]) -> None:
        self.vocab, self.verbs = vocab, verbs
        self._found: dict[int, str] = {}

    def __call__(self, *words: str) -> str | None:
        """The known verb nearest to the first of these words that has a vector."""
        row = next((row for row in map(self._row, words) if row is not None), None)
        if row is None or not self._known[0]:
            return None
        if row not in self._found:
            verbs, vectors = self._known
            self._found[row] = verbs[int((vectors @ to_numpy(self.vocab.vectors.data[row])).argmax())]
        return self._found[row]

    def _row(self, word: str) -> int | None:
        return self.vocab.vectors.key2row.get(get_string_id(word))

    @cached_property
    def _known(self) -> tuple[list[str], np.ndarray]:
        rows = {verb: row for verb in self.verbs if (row := self._row(verb)) is not None}
        vectors = to_numpy(self.vocab.vectors.data[list(rows.values())])
        return list(rows), _unit(vectors)


class NearestSense:
    """For a verb that no lexicon has: the common sense that its vector in context resembles most."""

    def __init__(self, table: PredicateTable, meaning_vectors: np.ndarray) -> None:
        senses = np.array(table.meaning_senses)
        first_senses = [table.sense_numbers[f"{verb}.1"] for verb in table.table["attested"]]
        common = np.isin(senses, first_senses)
        self._senses, self._vectors = senses[common], _unit(meaning_vectors[common].astype(np.float32))

    def __call__(self, vector: np.ndarray) -> int:
        return int(self._senses[(self._vectors @ vector).argmax()])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
