"""Distances between paired rows, as SciPy defines them, for all the pairs at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sc_core.measure.gaussian import Floats


class PairSums(NamedTuple):
    """For pairs of vectors a and b, all that any distance needs. Each has shape (pairs,)."""

    dimensions: Floats
    a: Floats
    b: Floats
    aa: Floats
    bb: Floats
    ab: Floats
    gaps: Floats
    squared_gaps: Floats
    largest_gap: Floats
    relative_gaps: Floats
    sizes: Floats


def pair_sums(a: Floats, b: Floats) -> PairSums:
    """Compute the sums for paired rows of `a` and `b`, each of shape (pairs, dimensions)."""
    # A product with ones is several times faster than sum(axis=1).
    ones = np.ones(a.shape[1], a.dtype)
    gaps = a - b
    np.abs(gaps, out=gaps)
    spare = a + b
    sizes = np.abs(spare, out=spare) @ ones
    # |a| + |b| is the larger of |a + b| and |a - b|.
    np.maximum(spare, gaps, out=spare)
    spare += np.finfo(a.dtype).tiny
    return PairSums(
        dimensions=np.full(len(a), a.shape[1], a.dtype),
        a=a @ ones,
        b=b @ ones,
        aa=np.vecdot(a, a),
        bb=np.vecdot(b, b),
        ab=np.vecdot(a, b),
        gaps=gaps @ ones,
        squared_gaps=np.vecdot(gaps, gaps),
        largest_gap=gaps.max(axis=1),
        relative_gaps=np.divide(gaps, spare, out=spare) @ ones,
        sizes=sizes,
    )


Distance = Callable[[PairSums], Floats]


def braycurtis(sums: PairSums) -> Floats:
    return _ratio(sums.gaps, sums.sizes)


def cosine(sums: PairSums) -> Floats:
    return np.clip(1 - _ratio(sums.ab, np.sqrt(sums.aa) * np.sqrt(sums.bb)), 0, 2)


def correlation(sums: PairSums) -> Floats:
    a, b, n = sums.a, sums.b, sums.dimensions
    aa, bb = np.maximum(sums.aa - a * a / n, 0), np.maximum(sums.bb - b * b / n, 0)
    return cosine(sums._replace(aa=aa, bb=bb, ab=sums.ab - a * b / n))


def average_pairwise_distance(a: Floats, b: Floats) -> float:
    """Return the mean cosine distance over all pairs of a row of `a` and a row of `b`."""
    return max(0.0, 1 - float(unit_length(a).mean(axis=0) @ unit_length(b).mean(axis=0)))


def unit_length(vectors: Floats) -> Floats:
    return _ratio(vectors, np.linalg.norm(vectors, axis=-1, keepdims=True))


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """Divide, taking 0/0 as 0."""
    return top / (bottom + np.finfo(bottom.dtype).tiny)
