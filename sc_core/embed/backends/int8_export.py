"""Turning a model into an ONNX graph whose matrix products are in 8-bit integers."""

import json
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sc_core.embed.backends.torch_network import calibration_ids, load_model, load_tokenizer
from sc_core.runtime.storage import replacing

# Seven bits: without VNNI instructions, a sum of two full 8-bit products overflows.
_WEIGHT_LEVELS = 63


class _IntegerProduct(torch.autograd.Function):
    """Inputs in [-127, 127], rounded, times integer weights with a scale for each output."""

    @staticmethod
    def forward(context: Any, x: torch.Tensor, weight: torch.Tensor, scale: torch.Tensor) -> Any:
        return x.round() @ weight.float() * scale

    @staticmethod
    def symbolic(graph: Any, x: Any, weight: Any, scale: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(128, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", x, one, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, weight, one, scale, zero)
        return product.setType(x.type().with_sizes([None, None, weight.type().sizes()[1]]))


class _Int8Linear(torch.nn.Module):
    """A linear layer that scales each token by itself, so no vector depends on its batch.

    A few input dimensions are far larger than the rest and would use up the 8 bits. Their mean
    and part of their spread move into the weights first (SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, linear: torch.nn.Linear, seen: torch.Tensor) -> None:
        super().__init__()
        # The feed-forward block's wide middle is even enough, and the dearest to even out.
        self.evens = linear.in_features <= linear.out_features
        spread = seen.std(0)
        evening = (spread + 0.2 * spread.mean()).sqrt() ** self.evens
        weight = linear.weight.T * evening[:, None]
        self.scale = torch.nn.Buffer(weight.abs().amax(0) / _WEIGHT_LEVELS + 1e-12)
        self.weight = torch.nn.Buffer((weight / self.scale).round().to(torch.int8).contiguous())
        self.mean = torch.nn.Buffer(seen.mean(0) * self.evens)
        self.shrink = torch.nn.Buffer(1 / evening)
        self.bias = torch.nn.Buffer(linear(self.mean))

    def forward(self, x: torch.Tensor) -> Any:
        if self.evens:
            x = (x - self.mean) * self.shrink
        step = x.abs().amax(-1, keepdim=True) / 127 + 1e-12
        return (
            _IntegerProduct.apply(x * step.reciprocal(), self.weight, self.scale) * step + self.bias
        )


class _TargetStates(torch.nn.Module):
    """From word embeddings to the states of chosen positions in each layer."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, words: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        def targets(state: torch.Tensor) -> torch.Tensor:
            return state.flatten(0, 1)[positions][None]

        # In a BERT, all that follows the last attention is needed for the targets alone.
        tails = [m for name, m in self.model.named_modules() if name.endswith(".attention.output")]
        with ExitStack() as hooks:
            for tail in tails[-1:]:
                hooks.enter_context(
                    tail.register_forward_pre_hook(lambda _, states: tuple(map(targets, states)))
                )
            *earlier, last = self.model(inputs_embeds=words).hidden_states[1:]
        return torch.cat([*map(targets, earlier), last if tails else targets(last)])


@torch.no_grad()
def export(folder: Path, depth: int, graph: Path, table: Path, text: Path) -> None:
    """Write the graph, the table of word embeddings that feeds it, and the tokenizer."""
    states = _TargetStates(load_model(folder, depth))
    tokenizer, limit = load_tokenizer(folder)
    # Kept out of the graph: most of a multilingual table is never read, and can stay on disk.
    words = states.model.get_input_embeddings()
    with replacing(table) as draft:
        np.save(draft, words.weight.half().numpy())
    ids = calibration_ids(tokenizer)
    example = (words(ids), torch.arange(ids.numel()))
    states.model.set_input_embeddings(torch.nn.Identity())
    _quantise(states, example)
    with replacing(graph) as draft, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            states,
            example,
            draft,
            input_names=["words", "positions"],
            dynamic_axes={"words": {0: "batch", 1: "length"}, "positions": {0: "targets"}},
            opset_version=20,
            # Tracing takes a second, where the newer exporter takes many.
            dynamo=False,
        )
    with replacing(text) as draft:
        draft.write_text(json.dumps({"limit": limit, "tokenizer": tokenizer.to_str()}))


def _quantise(states: _TargetStates, example: tuple[torch.Tensor, torch.Tensor]) -> None:
    seen: dict[torch.nn.Module, torch.Tensor] = {}
    for module in states.modules():
        if isinstance(module, torch.nn.Linear):
            module.register_forward_pre_hook(lambda layer, inputs: seen.update({layer: inputs[0]}))
    states(*example)
    for name, module in list(states.named_modules()):
        if isinstance(module, torch.nn.Linear) and module in seen and seen[module].dim() == 3:
            states.set_submodule(name, _Int8Linear(module, seen.pop(module).flatten(0, 1)))
