"""The last back-off: the known verb whose word vector is nearest."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from spacy.strings import get_string_id
from spacy.vocab import Vocab
from thinc.util import to_numpy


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
        return list(rows), vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
