"""From the trained network to the encoder's table: an ONNX graph with 8-bit weights, and the heads' small arrays."""

import io
import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

from spacy_verbpred.encoder.outputs import Outputs
from spacy_verbpred.encoder.pieces import IDIOM, Window

from . import graph, integers
from .batches import Names
from .losses import Tasks
from .network import NEVER, Network

INPUTS = {"pieces": {0: "pieces"}, "shapes": {0: "pieces"}, "firsts": {0: "words"}}
IDIOM_PIECES = 20  # of the window in which an idiom is judged; more gain nothing


class Run(nn.Module):
    """Reads windows of one length, laid end to end. Zeros fill up the `firsts` of those with fewer words."""

    def __init__(self, network: Network, root: int) -> None:
        super().__init__()
        self.network = network
        self.never_root = nn.functional.one_hot(torch.tensor(root), network.relations.out_features) * NEVER

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        network = self.network
        count: Any = (pieces == pieces[0]).sum()  # all open with the same piece
        pieces, shapes, firsts = (flat.reshape(count, -1) for flat in (pieces, shapes, firsts))
        starts = torch.arange(pieces.shape[0])[:, None]
        states = network.states(pieces, shapes, torch.arange(pieces.shape[1]))
        rows = states.flatten(0, 1)[firsts + starts * pieces.shape[1]]
        words = rows.flatten(0, 1)
        arcs = network.arcs(rows) + (firsts == 0)[:, None] * NEVER
        heads = (arcs.argmax(2) + starts * firsts.shape[1]).flatten()
        roles = network.roles(rows).flatten(0, 1)
        marked = (shapes.gather(1, firsts) >= IDIOM).float()
        return (
            network.tags(words).argmax(1),
            (network.labels(words, words[heads]) + self.never_root).argmax(1),
            arcs.flatten(0, 1),
            ((roles.argmax(2) + 1) * (roles.amax(2) > 0)).to(torch.uint8),
            network.happened(words)[:, 0].sigmoid(),
            network.sense(words),
            network.joins(words)[:, 0],
            network.type_scores(words),
            network.pronoun(words),
            network.mention(words),
            (network.literal(rows)[..., 0] * marked).sum(1) / marked.sum(1).clamp(min=1),
        )


@torch.no_grad()
def parts(tasks: Tasks, names: Names, examples: Sequence[Window]) -> dict[str, Any]:
    """The `examples` show what values each layer must be ready for."""
    tasks.eval()
    meanings = tasks.senses
    exact = meanings.vectors(torch.arange(len(meanings.glosses)))
    vectors, scales = integers.by_row(exact, 63)  # seven bits lose nothing here, and compress
    return {
        **graph.parts(_traced(Run(deepcopy(tasks.network), names.relations.index("ROOT")).eval(), examples)),
        "idiom_pieces": IDIOM_PIECES,
        "shares_runs": True,
        "tags": names.tags,
        "relations": names.relations,
        "synset_vectors": vectors.numpy(),
        "synset_scales": scales[:, 0].numpy(),
        "meaning_priors": meanings.priors(torch.arange(len(meanings.synsets))).numpy(),
        "pronoun_distances": tasks.network.by_pronoun_distance().numpy(),
    }


def _traced(run: Run, examples: Sequence[Window]) -> bytes:
    inputs = [tuple(torch.from_numpy(getattr(window, name)) for name in INPUTS) for window in examples]
    integers.convert(run.network, run, inputs)
    traced = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # on tracing, which suits a network without branches
        torch.onnx.export(
            run,
            tuple(part.repeat(2) for part in inputs[0]),
            traced,  # type: ignore[arg-type]
            input_names=[*INPUTS],
            output_names=[*Outputs._fields],
            dynamic_axes=INPUTS,
            opset_version=20,
            dynamo=False,
        )
    return traced.getvalue()
