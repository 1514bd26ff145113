"""From the trained network to the encoder's table: an ONNX graph with 8-bit weights, and the heads' small arrays."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from spacy_verbpred.encoder.outputs import Outputs
from spacy_verbpred.encoder.pieces import IDIOM

from .batches import Names
from .losses import Tasks
from .network import NEVER, Network

INPUTS = ["pieces", "shapes", "firsts"]


class OneWindow(nn.Module):
    def __init__(self, network: Network, root: int) -> None:
        super().__init__()
        self.network = network
        self.never_root = nn.functional.one_hot(torch.tensor(root), network.relations.out_features) * NEVER

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        network = self.network
        rows = network.states(pieces[None], shapes[None], torch.arange(pieces.shape[0])[None])[:, firsts]
        words, arcs, roles = rows[0], network.arcs(rows)[0], network.roles(rows)[0]
        heads = arcs.argmax(1)
        marked = (shapes[firsts] >= IDIOM).float()[None]
        idiom = marked @ words / marked.sum().clamp(min=1)
        return (
            network.tags(words).argmax(1),
            (network.labels(words, words[heads]) + self.never_root).argmax(1),
            arcs,
            nn.functional.pad(roles, (1, 0)).argmax(2),
            network.happened(words)[:, 0].sigmoid(),
            network.sense(words),
            network.joins(words)[:, 0],
            network.type_scores(words),
            network.pronoun(words),
            network.mention(words),
            network.literal(idiom)[0],
            idiom[0],
        )


@torch.no_grad()
def parts(tasks: Tasks, names: Names) -> dict[str, Any]:
    tasks.eval()
    meanings = tasks.senses
    vectors = meanings.vectors(torch.arange(len(meanings.glosses))).numpy()
    scales = np.abs(vectors).max(axis=1) / 63  # seven bits lose nothing here, and compress
    return {
        "network": _graph(OneWindow(tasks.network, names.relations.index("ROOT")).eval()),
        "tags": names.tags,
        "relations": names.relations,
        "synset_vectors": (vectors / scales[:, None]).round().astype(np.int8),
        "synset_scales": scales,
        "meaning_priors": meanings.priors(torch.arange(len(meanings.synsets))).numpy(),
        "pronoun_distances": tasks.network.by_pronoun_distance().numpy(),
    }


def _graph(network: OneWindow) -> bytes:
    example = torch.arange(1000, 1040), torch.ones(40, dtype=torch.long), torch.arange(1, 30)
    lengths = {"pieces": {0: "pieces"}, "shapes": {0: "pieces"}, "firsts": {0: "words"}}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # on tracing, which suits a network without branches
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            network,
            example,
            exact,
            input_names=INPUTS,
            output_names=[*Outputs._fields],
            dynamic_axes=lengths,
            dynamo=False,
        )
        # Seven bits, because products of eight overflow on processors without VNNI.
        quantize_dynamic(exact, small, per_channel=True, reduce_range=True, extra_options={"MatMulConstBOnly": True})
        return small.read_bytes()
