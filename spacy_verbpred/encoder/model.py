"""The encoder's table, and running its network."""

import os
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import onnxruntime
from spacy.tokens import Doc

from ..errors import InputError
from ..storage.model import TableModel
from ..storage.table import Table
from .heads import Heads
from .outputs import Outputs
from .pieces import IDIOM, Pieces, Window
from .reading import Reading
from .words import QUOTES, words_of


class Encoder(TableModel):
    KIND = "encoder"

    def __init__(self, table: Table, *, threads: int = 1) -> None:
        if not isinstance(threads, int) or threads < 1:
            raise InputError(f"threads={threads!r}: give a whole number, 1 or more.")
        super().__init__(table, threads=threads)
        self.threads = threads
        self._sessions: dict[int, onnxruntime.InferenceSession] = {}

    def read(self, doc: Doc) -> Reading:
        """Needs only the Doc's text. Each window runs alone, so nothing depends on what else is in a batch."""
        words = words_of(doc)
        windows = self._pieces.windows(words.texts, words.paragraphs)
        return Reading(self._heads, words, ((window.start, self._run(window)) for window in windows), doc.vocab.strings)

    def idiom(self, words: Sequence[str], marked: Sequence[int]) -> tuple[float, np.ndarray]:
        """The log odds that the marked words are meant literally, and their vector."""
        windows = self._pieces.windows([word.translate(QUOTES) for word in words], idiom=marked)
        outputs = self._run(max(windows, key=lambda window: np.count_nonzero(window.shapes >= IDIOM)))
        return outputs.literal.item(), outputs.idiom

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

    def _run(self, window: Window) -> Outputs:
        # A pool of threads doesn't survive a fork, so such a session serves only the process that made it.
        process = os.getpid() if self.threads > 1 else 0
        if process not in self._sessions:
            self._sessions[process] = self._session()
        inputs = {"pieces": window.pieces, "shapes": window.shapes, "firsts": window.firsts}
        return Outputs(*self._sessions[process].run(Outputs._fields, inputs))

    def _session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = self.threads, 1
        options.enable_mem_pattern = False  # it would plan anew for each length
        session = onnxruntime.InferenceSession(
            self.table["network"],
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # its kernel is slower than the two that it replaces
        )
        session.disable_fallback()
        session._model_bytes = None  # a copy of 24 MB, which only the fallback would read
        return session
