"""The encoder's table, and what the components ask of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..storage.model import TableModel
from ..storage.table import Table
from .heads import Heads
from .network import Network
from .pieces import IDIOM, Pieces, Window, around_idiom
from .reading import Reading
from .words import QUOTES, words_of


class Encoder(TableModel):
    KIND = "encoder"

    def __init__(self, table: Table, *, threads: int = 1) -> None:
        if not isinstance(threads, int) or threads < 1:
            raise InputError(f"threads={threads!r}: give a whole number, 1 or more.")
        super().__init__(table, threads=threads)
        self.threads = threads
        self._network = Network(table, threads)
        self._idiom_pieces = table["idiom_pieces"] if "idiom_pieces" in table else None  # noqa: SIM401

    def read(self, doc: Doc) -> Reading:
        return self.read_all([doc])[0]

    def read_all(self, docs: Sequence[Doc]) -> list[Reading]:
        """Needs only the Docs' texts. Each reads the same as it would alone."""
        texts = [words_of(doc) for doc in docs]
        windows = [list(self._pieces.windows(words.texts, words.paragraphs)) for words in texts]
        outputs = iter(self._network([window for own in windows for window in own]))
        return [
            Reading(self._heads, words, list(islice(outputs, len(own))), doc.vocab.strings)
            for doc, words, own in zip(docs, texts, windows, strict=True)
        ]

    def literal_odds(self, uses: Iterable[tuple[Sequence[str], Sequence[int]]]) -> np.ndarray:
        """For each list of words with the numbers of an idiom's own, the log odds that it is meant literally."""
        windows = [self._window_around(words, marked) for words, marked in uses]
        return np.array([outputs.literal.item() for outputs in self._network(windows)])

    @property
    def meanings(self) -> list[tuple[str, str]]:
        """Each of WordNet's verbs with each of its synsets."""
        return self._heads.lexicon.meanings

    @cached_property
    def sense_vectors(self) -> np.ndarray:
        """A row for each of `meanings`."""
        return self._heads.vectors_of(slice(None))

    @cached_property
    def _pieces(self) -> Pieces:
        return Pieces(self.table["vocabulary"])

    @cached_property
    def _heads(self) -> Heads:
        return Heads(self.table)

    def _window_around(self, words: Sequence[str], marked: Sequence[int]) -> Window:
        windows = self._pieces.windows([word.translate(QUOTES) for word in words], idiom=marked)
        window = max(windows, key=lambda window: np.count_nonzero(window.shapes >= IDIOM))
        return around_idiom(window, self._idiom_pieces) if self._idiom_pieces else window
