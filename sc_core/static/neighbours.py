"""Nearest neighbours, and how few of them two periods share (Gonen et al. 2020)."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.static.shared import SharedVectors

_NEIGHBOURS = 1000
_USES_OF_A_NEIGHBOUR = 100
_SMALLEST_POOL = 500
# In a small pool, the 1,000 nearest would be nearly all of it for every word.
_LARGEST_SHARE_OF_POOL = 0.1
_CELLS_AT_ONCE = 10_000_000
# For words to show: in a small corpus, the score's pool lacks the telling ones.
FEWEST_WORDS_SEARCHED = 5000


def pool_size(shared: SharedVectors) -> int:
    """Count the leading words that may be neighbours: rare words' vectors are unsteady."""
    frequent = int((shared.counts.min(axis=1) > _USES_OF_A_NEIGHBOUR).sum())
    return min(max(frequent, _SMALLEST_POOL), len(shared.words))


def unshared_neighbours(shared: SharedVectors) -> Floats:
    """Return for each word the share of its nearest neighbours that the other period lacks."""
    pool = pool_size(shared)
    count = min(_NEIGHBOURS, int(pool * _LARGEST_SHARE_OF_POOL))
    a, b = unit_length(shared.a), unit_length(shared.b)
    blocks = np.array_split(np.arange(len(a)), 1 + len(a) * pool // _CELLS_AT_ONCE)
    in_both = [
        (_is_near(a, rows, pool, count) & _is_near(b, rows, pool, count)).sum(axis=1)
        for rows in blocks
    ]
    return np.asarray(1 - np.concatenate(in_both) / count)


def nearest_rows(vectors: Floats, rows: list[int], pool: list[int], count: int) -> list[list[int]]:
    """List for each row the nearest other rows of a pool."""
    vectors, others, found = unit_length(vectors), np.array(pool, int), []
    for block in np.array_split(rows, 1 + len(rows) * len(pool) // _CELLS_AT_ONCE):
        distance = np.where(block[:, None] == others, np.inf, -vectors[block] @ vectors[others].T)
        found += others[np.argsort(distance, axis=1)[:, : min(count, len(pool) - 1)]].tolist()
    return found


def _is_near(vectors: Floats, rows: NDArray[np.intp], pool: int, count: int) -> NDArray[np.bool_]:
    likeness = vectors[rows] @ vectors[:pool].T
    in_pool = np.flatnonzero(rows < pool)
    likeness[in_pool, rows[in_pool]] = -np.inf
    return np.asarray(likeness >= np.partition(likeness, -count, axis=1)[:, [-count]])
