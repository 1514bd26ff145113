"""A stand-in for the encoder's network: a tiny graph that gives what the real one gave for a few windows."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import onnx

from spacy_verbpred.encoder.network import Network
from spacy_verbpred.encoder.outputs import Outputs

TYPES = {"float32": "float", "int64": "int64", "uint8": "uint8"}


@contextmanager
def recording():
    """Yields the windows that the encoder runs meanwhile, each with its outputs."""
    runs, run = [], Network._run

    def recorded(self, window):
        runs.append((window, run(self, window)))
        return runs[-1][1]

    with patch.object(Network, "_run", recorded):
        yield runs


def graph(runs):
    """It knows a window by its words' shapes, which stay the same when the vocabulary is cut down."""
    by_key = {int(window.shapes.cumsum().sum()): outputs for window, outputs in runs}
    assert len(by_key) == len({(w.pieces.tobytes(), w.shapes.tobytes()) for w, _ in runs}), "change a text a little"
    constants = {"keys": np.array(list(by_key)), "axis": np.array(0)}
    steps = [
        "sums = CumSum(shapes, axis)  key = ReduceSum(sums)  gaps = Sub(keys, key)  distances = Abs(gaps)",
        "run = ArgMin(distances)  shape_run = Squeeze(run)",
    ]
    results = []
    for name, arrays in zip(Outputs._fields, zip(*by_key.values(), strict=True), strict=True):
        edges = np.cumsum([0, *(array.size for array in arrays)])
        constants |= {
            f"{name}_values": np.concatenate([array.ravel() for array in arrays]),
            f"{name}_starts": edges[:-1],
            f"{name}_ends": edges[1:],
            f"{name}_shapes": np.array([array.shape for array in arrays], dtype=np.int64),
        }
        steps += [
            f"{name}_start = Gather({name}_starts, run)  {name}_end = Gather({name}_ends, run)",
            f"{name}_flat = Slice({name}_values, {name}_start, {name}_end)",
            f"{name}_shape = Gather({name}_shapes, shape_run)  {name} = Reshape({name}_flat, {name}_shape)",
        ]
        results.append(f"{TYPES[arrays[0].dtype.name]}[] {name}")
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["" : 17]> replay (int64[N] pieces, int64[N] shapes, int64[W] firsts) '
        f"=> ({', '.join(results)}) {{ {' '.join(steps)} }}"
    )
    model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in constants.items())
    return model.SerializeToString()
