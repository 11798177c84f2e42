"""Layer pooling: which of a model's layers are averaged. Layers count from 1."""

import re

from sc_core.runtime.errors import UserError

POOLINGS = {"last": "Last layer", "last4": "Last four layers", "all": "All layers"}

_RANGE = re.compile(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?")


def canonical_pooling(pooling: str) -> str:
    pooling = pooling.strip().lower()
    if pooling in POOLINGS:
        return pooling
    found = _RANGE.fullmatch(pooling)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        raise UserError(f"Layers must be last, last4, all or a range such as 4-6, not {pooling!r}.")
    return f"{int(found[1])}-{int(found[2] or found[1])}"


def layer_range(pooling: str, depth: int) -> range:
    """Return the layers that a pooling averages, in a model of `depth` layers."""
    first_layers = {"last": depth, "last4": max(1, depth - 3), "all": 1}
    if pooling in first_layers:
        return range(first_layers[pooling], depth + 1)
    first, last = map(int, pooling.split("-"))
    if last > depth:
        raise UserError(f"This model has {depth} layers, so it has no layers {pooling}.")
    return range(first, last + 1)
