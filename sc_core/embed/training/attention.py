"""Temporal attention (Rosin and Radinsky 2022): softmax(Q (T'T / |T|) K' / sqrt(d)) V.

The authors repeat one row in T, so T'T has rank one and the pretrained attention is lost. Here
T is square and starts where T'T / |T| is the identity. It depends on the period alone, so no
vector depends on its batch, and it can be folded into the query weights afterwards.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch

from sc_core.runtime.errors import UserError

# A third period stands for "not told", so that attention cannot give away a masked period.
UNTOLD = 2
_EMBEDDING_SIZE = 8


def query_layers(model: Any) -> list[torch.nn.Linear]:
    found = [m for name, m in model.named_modules() if name.endswith((".query", ".q_lin"))]
    if not found:
        raise UserError("Temporal attention needs a BERT, RoBERTa or DistilBERT model.")
    return found


class TemporalAttention(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self._queries = query_layers(model)
        self._heads = model.config.num_attention_heads
        self._size = self._queries[0].out_features // self._heads
        self.embeddings = torch.nn.Parameter(torch.randn(UNTOLD + 1, _EMBEDDING_SIZE))
        shape = (len(self._queries), _EMBEDDING_SIZE, self._heads, self._size, self._size)
        self.projections = torch.nn.Parameter(torch.zeros(shape))

    def times(self, layer: int) -> torch.Tensor:
        """Return a layer's T, shape (periods, heads, size, size)."""
        start = self._size**0.5 * torch.eye(self._size, device=self.embeddings.device)
        return start + torch.einsum("pe,ehij->phij", self.embeddings, self.projections[layer])

    def mixers(self, layer: int) -> torch.Tensor:
        """Return a layer's T'T / |T|, shape (periods, heads, size, size)."""
        with torch.autocast(self.embeddings.device.type, enabled=False):
            t = self.times(layer)
            return torch.Tensor(t.mT @ t / torch.linalg.matrix_norm(t, keepdim=True))

    @contextmanager
    def told(self, periods: torch.Tensor) -> Iterator[None]:
        """Make the model read each row of a batch in that row's period, within this block."""

        def mix(layer: int, module: Any, inputs: Any, queries: torch.Tensor) -> torch.Tensor:
            heads = queries.unflatten(-1, (self._heads, self._size))
            return torch.einsum("bnhi,bhij->bnhj", heads, self.mixers(layer)[periods]).flatten(2)

        with ExitStack() as hooks:
            for layer, query in enumerate(self._queries):
                hooks.enter_context(query.register_forward_hook(partial(mix, layer)))
            yield

    @torch.no_grad()
    def fold_into(self, model: Any, period: int) -> None:
        """Make a copy of the model read every text in this period, with no hooks."""
        for layer, query in enumerate(query_layers(model)):
            mixer = torch.block_diag(*self.mixers(layer)[period]).to(query.weight.device)
            query.weight.copy_(mixer.T @ query.weight)
            query.bias.copy_(query.bias @ mixer)
