"""Vectors that come with the product, so that its first view needs no model."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sc_core.embed.backends.network import Vectors
from sc_core.runtime.paths import ASSETS
from sc_core.runtime.storage import replacing

FOLDER = ASSETS / "demo"
SUBSTITUTES = FOLDER / "substitutes"


def find_shipped(name: str, keys: NDArray[np.uint64]) -> dict[int, Vectors]:
    """Return those of a cache's vectors that are shipped, by their key's place in `keys`."""
    if not (FOLDER / f"{name}.npz").exists():
        return {}
    shipped_keys, vectors = _read(name)
    rows = np.searchsorted(shipped_keys, keys).clip(max=len(shipped_keys) - 1)
    places = np.flatnonzero(shipped_keys[rows] == keys)
    return dict(zip(places.tolist(), vectors[rows[places]].astype(np.float32), strict=True))


def write_shipped(name: str, keys: NDArray[np.uint64], vectors: NDArray[np.floating]) -> None:
    keys, rows = np.unique(keys, return_index=True)
    with replacing(FOLDER / f"{name}.npz") as draft:
        np.savez(draft, keys=keys, vectors=vectors[rows])


@lru_cache(maxsize=16)
def _read(name: str) -> tuple[NDArray[np.uint64], NDArray[np.floating]]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return stored["keys"], stored["vectors"]
