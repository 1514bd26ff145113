"""Layers that trace to onnxruntime's operators on 8-bit integers.

Each layer's input has a fixed scale, measured beforehand. Scales found while running would depend on all the windows
of a run, and a text's result on its neighbours.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor, nn

from spacy_verbpred.encoder.pieces import WINDOW

WEIGHT_STEPS = 63  # seven bits, because products of eight overflow on processors without VNNI
COVERED = 0.95  # the share of the examples in which no input is clipped
Range = tuple[float, float]


def convert(network: Any, run: Callable[..., object], examples: Iterable[tuple[Tensor, ...]]) -> None:
    """Replace the network's layers. `run` passes an example through it."""
    ranges = _input_ranges(network, run, examples)
    embeddings = network.body.embeddings
    embeddings.word_embeddings = Embedding(embeddings.word_embeddings.weight)
    embeddings.position_embeddings = nn.Embedding.from_pretrained(embeddings.position_embeddings.weight[:WINDOW])
    for layer in network.body.encoder.layer:
        layer.attention.self = Attention(layer.attention.self, ranges[layer.attention.self.query])
    for parent in list(network.modules()):
        for name, layer in list(parent.named_children()):
            if layer in ranges and layer.out_features > 1:
                setattr(parent, name, Linear(layer.weight, layer.bias, ranges[layer]))


def _input_ranges(
    network: nn.Module, run: Callable[..., object], examples: Iterable[tuple[Tensor, ...]]
) -> dict[Any, Range]:
    seen = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(lambda layer, given: seen[layer].append((-given[0].min(), given[0].max())))
        for layer in network.modules()
        if isinstance(layer, nn.Linear)
    ]
    for example in examples:
        run(*example)
    for hook in hooks:
        hook.remove()
    reaches = {
        layer: torch.tensor(pairs).clamp(min=0).quantile(COVERED, dim=0).tolist() for layer, pairs in seen.items()
    }
    return {layer: (-below, above) for layer, (below, above) in reaches.items()}


def by_row(weights: Tensor, steps: int) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `steps`, and each row's scale."""
    scales = weights.detach().abs().amax(dim=1, keepdim=True).clamp(min=1e-9) / steps
    return (weights.detach() / scales).round().to(torch.int8), scales


class Embedding(nn.Module):
    def __init__(self, weights: Tensor) -> None:
        super().__init__()
        self.rows, self.scales = by_row(weights, 127)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.rows[pieces].float() * self.scales[pieces]


class Linear(nn.Module):
    def __init__(self, weights: Tensor, biases: Tensor, inputs: Range) -> None:
        super().__init__()
        rows, scales = by_row(weights, WEIGHT_STEPS)
        step = (inputs[1] - inputs[0]) / 255
        self.input_scale = torch.tensor(step), torch.tensor(round(-inputs[0] / step), dtype=torch.uint8)
        self.weights = rows.T.contiguous(), scales[:, 0], biases.detach()

    def forward(self, states: Tensor) -> Tensor:
        return _Product.apply(states, *self.input_scale, *self.weights)


class Attention(Linear):
    """One operator in the place of some thirty small ones."""

    def __init__(self, attention: Any, inputs: Range) -> None:
        layers, self.heads = (attention.query, attention.key, attention.value), attention.num_attention_heads
        weights, biases = torch.cat([layer.weight for layer in layers]), torch.cat([layer.bias for layer in layers])
        super().__init__(weights, biases, inputs)

    def forward(self, states: Tensor, *others: Any, **named: Any) -> Any:
        return _Attention.apply(states, *self.input_scale, *self.weights, self.heads), None


class _Product(torch.autograd.Function):
    """Tracing takes only a shape from `forward`."""

    @staticmethod
    def forward(context: Any, states: Tensor, *constants: Tensor) -> Tensor:
        return states.new_zeros(*states.shape[:-1], len(constants[-1]))

    @staticmethod
    def symbolic(graph: Any, states: Any, step: Any, zero: Any, weights: Any, scales: Any, biases: Any) -> Any:
        small, symmetric = graph.op("QuantizeLinear", states, step, zero), _absent(graph)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", small, weights, step, scales, zero, symmetric, biases)
        return product.setType(states.type().with_sizes([None] * states.type().dim()))


class _Attention(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, *constants: Any) -> Tensor:
        return states.clone()

    @staticmethod
    def symbolic(
        graph: Any, states: Any, step: Any, zero: Any, weights: Any, scales: Any, biases: Any, heads: int
    ) -> Any:
        small, mask = graph.op("QuantizeLinear", states, step, zero), _absent(graph)
        attended = graph.op(
            "com.microsoft::QAttention", small, weights, biases, step, scales, mask, zero, num_heads_i=heads
        )
        return attended.setType(states.type())


def _absent(graph: Any) -> Any:
    """An optional input that is left out."""
    return graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
