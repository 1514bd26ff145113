"""Doing once what onnxruntime would otherwise do to the graph at every program's start."""

from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import onnxruntime

from spacy_verbpred.encoder.network import PIECE_VECTORS


def parts(traced: bytes) -> dict[str, bytes]:
    """The table's parts for a graph: itself, simplified, and the pieces' vectors, which it then takes as an input."""
    model = _simplified(traced)
    graph = model.graph
    integers = {tensor.name: tensor for tensor in graph.initializer if tensor.data_type == tensor.INT8}
    (lookup,) = (node for node in graph.node if node.op_type == "Gather" and node.input[0] in integers)
    vectors = integers[lookup.input[0]]
    graph.input.append(onnx.helper.make_tensor_value_info(PIECE_VECTORS, vectors.data_type, vectors.dims))
    lookup.input[0], content = PIECE_VECTORS, vectors.raw_data
    graph.initializer.remove(vectors)
    return {"network": model.SerializeToString(), PIECE_VECTORS: content}


def _simplified(traced: bytes) -> onnx.ModelProto:
    model, options = onnx.load_from_string(traced), onnxruntime.SessionOptions()
    # Higher levels, and the saved model's list of operator sets, would tie it to this release of onnxruntime.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    with TemporaryDirectory() as scratch:
        options.optimized_model_filepath = str(Path(scratch, "graph.onnx"))
        onnxruntime.InferenceSession(traced, options, providers=["CPUExecutionProvider"])
        model.graph.CopyFrom(onnx.load(options.optimized_model_filepath).graph)
    return model
