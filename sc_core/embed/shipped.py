"""Vectors that come with the product, so that its first view needs no model."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sc_core.embed.backends.network import Vectors
from sc_core.runtime.paths import ASSETS
from sc_core.runtime.storage import replacing

FOLDER = ASSETS / "demo"


def find_shipped(name: str, keys: NDArray[np.uint64]) -> dict[int, Vectors]:
    """Return those of a cache's vectors that are shipped, by their key's place in `keys`."""
    if not (FOLDER / f"{name}.npz").exists():
        return {}
    shipped_keys, levels, low, step = _read(name)
    rows = np.searchsorted(shipped_keys, keys).clip(max=len(shipped_keys) - 1)
    places = np.flatnonzero(shipped_keys[rows] == keys)
    return dict(zip(places.tolist(), low + step * levels[rows[places]], strict=True))


def write_shipped(name: str, keys: NDArray[np.uint64], vectors: Vectors) -> None:
    """Keep a byte for each number. Small whole numbers, such as word classes, stay exact."""
    keys, rows = np.unique(keys, return_index=True)
    low, step = vectors.min(axis=0), np.ptp(vectors, axis=0) / 255
    step = np.ones_like(step) if (vectors % 1 == 0).all() else step
    levels = np.round((vectors[rows] - low) / step).astype(np.uint8)
    with replacing(FOLDER / f"{name}.npz") as draft:
        np.savez_compressed(draft, keys=keys, levels=levels, low=low, step=step)


@lru_cache(maxsize=16)
def _read(name: str) -> tuple[NDArray[np.uint64], NDArray[np.uint8], Vectors, Vectors]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return stored["keys"], stored["levels"], stored["low"], stored["step"]
