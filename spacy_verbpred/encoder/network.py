"""Running the network through onnxruntime."""

import os
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import onnxruntime
from spacy.util import minibatch

from ..storage.table import Table
from .outputs import Outputs
from .pieces import Window

# A run reads all the weights, which for a short window takes as long as the sums do. So those of one length share runs.
SHORT, RUN_PIECES = 64, 256
PIECE_VECTORS = "piece_vectors"  # half of the weights. They are an input, since a session would copy them four times


class Network:
    def __init__(self, table: Table, threads: int) -> None:
        self._table, self._threads = table, threads
        self._shares_runs = "shares_runs" in table  # the first graph scaled its numbers by the whole run
        self._sessions: dict[int, tuple[onnxruntime.InferenceSession, dict[str, np.ndarray]]] = {}

    def __call__(self, windows: Sequence[Window]) -> list[Outputs]:
        """A window's outputs are the same whatever runs with it."""
        by_length = defaultdict(list)
        for number, window in enumerate(windows):
            by_length[len(window.pieces)].append(number)
        found: dict[int, Outputs] = {}
        for length, numbers in by_length.items():
            for run in minibatch(numbers, RUN_PIECES // length if self._shares_runs and length <= SHORT else 1):
                found.update(zip(run, self._together([windows[number] for number in run]), strict=True))
        return [found[number] for number in range(len(windows))]

    def _together(self, windows: list[Window]) -> list[Outputs]:
        if len(windows) == 1:
            return [self._run(windows[0])]
        counts = [len(window.firsts) for window in windows]
        firsts = np.zeros((len(windows), max(counts)), dtype=windows[0].firsts.dtype)
        for row, window in zip(firsts, windows, strict=True):
            row[: len(window.firsts)] = window.firsts
        pieces, shapes = np.concatenate([w.pieces for w in windows]), np.concatenate([w.shapes for w in windows])
        joint = self._run(Window(pieces, shapes, firsts.ravel()))
        return [joint.of_window(number, max(counts), count) for number, count in enumerate(counts)]

    def _run(self, window: Window) -> Outputs:
        # A pool of threads doesn't survive a fork, so such a session serves only the process that made it.
        process = os.getpid() if self._threads > 1 else 0
        if process not in self._sessions:
            self._sessions[process] = self._session()
        session, weights = self._sessions[process]
        return Outputs(*session.run(Outputs._fields, window._asdict() | weights))

    def _session(self) -> tuple[onnxruntime.InferenceSession, dict[str, np.ndarray]]:
        """With the weights that each run is given."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = self._threads, 1
        options.enable_mem_pattern = False  # it would plan anew for each length
        if PIECE_VECTORS in self._table:  # such a graph was simplified when it was written
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(
            self._table["network"],
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # its kernel is slower than the two that it replaces
        )
        session.disable_fallback()
        session._model_bytes = None  # a copy of the graph, which only the fallback would read
        return session, {
            given.name: np.frombuffer(self._table[given.name], np.int8).reshape(given.shape)
            for given in session.get_inputs()
            if given.name == PIECE_VECTORS
        }
