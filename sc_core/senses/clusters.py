"""Grouping a word's uses into senses. Vectors have unit length."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats

Labels = NDArray[np.intp]


# For each grain, what the thresholds are multiplied by.
GRAINS = {"coarsest": 1.5, "coarser": 1.25, "usual": 1.0, "finer": 0.75, "finest": 0.5}

# Two closer groups count only if this share of their distance is not found within them,
# and their proportions differ this much between two periods.
_SEPARATION, _PERIOD_GAP = 0.35, 0.5
# A smaller group is a few odd sentences, which join the nearest sense.
_FEWEST_USES, _SMALLEST_SHARE = 3, 0.03
_FEWEST_TO_SPLIT_OFF = 8
_MOST_SENSES = 10
_REFINEMENTS = 4
# The tree takes time and memory as the square of this; further uses join the nearest sense.
_MOST_IN_THE_TREE = 1000


class Geometry(Protocol):
    """What clustering needs to know of the space that the vectors are in."""

    def sense_distance(self, coarseness: float) -> float: ...

    def unweighted(self, vectors: Floats) -> Floats: ...


def find_senses(
    vectors: Floats, period_numbers: NDArray[np.integer], space: Geometry, grain: str = "usual"
) -> Labels:
    """Give each use a sense, numbered from the commonest.

    `period_numbers` holds each use's period, or -1.

    A space's weights favour coarse classes of meaning, and hide a change within one class. So each
    cluster is also halved without them, and stays so if that parts the periods.
    """
    labels = cluster(vectors, space, grain)
    unweighted = space.unweighted(vectors)
    for sense in range(labels.max() + 1):
        rows = np.flatnonzero(labels == sense)
        halves = _halves(unweighted[rows])
        is_clear = _separation(unweighted[rows], halves) > _SEPARATION * GRAINS[grain]
        if is_clear and _gap(halves, period_numbers[rows]) > _PERIOD_GAP:
            labels[rows[halves == 1]] = labels.max() + 1
    return by_size(labels)


def cluster(vectors: Floats, space: Geometry, grain: str) -> Labels:
    """Group uses by average linkage. Periods play no part."""
    from scipy.cluster.hierarchy import fcluster, linkage

    distance = space.sense_distance(GRAINS[grain])
    some = vectors[:: 1 + len(vectors) // _MOST_IN_THE_TREE]
    if len(some) < 2 * _FEWEST_USES:
        return np.zeros(len(vectors), np.intp)
    gaps = (1 - some @ some.T)[np.triu_indices(len(some), 1)].clip(0)
    groups = by_size(fcluster(linkage(gaps, "average"), distance, "distance"))
    large = np.bincount(groups) >= max(_FEWEST_USES, _SMALLEST_SHARE * len(some))
    seeds = groups < np.clip(large.sum(), 1, _MOST_SENSES)
    return _refined(vectors, nearest(vectors, centres(some[seeds], groups[seeds])))


def _halves(vectors: Floats) -> Labels:
    """Cut vectors in two, across the direction in which they vary most."""
    centred = vectors - vectors.mean(axis=0)
    return _refined(vectors, centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0)


def _refined(vectors: Floats, labels: NDArray[np.generic]) -> Labels:
    """Improve the labels by a few steps of k-means."""
    for _ in range(_REFINEMENTS):
        labels = nearest(vectors, centres(vectors, by_size(labels)))
    return by_size(labels)


def _separation(vectors: Floats, halves: Labels) -> float:
    """Return the share of the distance between two halves that is not found within them."""
    sizes = np.bincount(halves, minlength=2)
    if sizes.min() < max(_FEWEST_TO_SPLIT_OFF, _SMALLEST_SHARE * len(vectors)):
        return 0
    means = np.array([vectors[halves == half].mean(axis=0) for half in (0, 1)])
    within = (1 - np.vecdot(means, means)) * sizes / (sizes - 1)
    between = 1 - means[0] @ means[1]
    return float(1 - within.mean() / between) if between > 1e-3 else 0


def _gap(halves: Labels, period_numbers: NDArray[np.integer]) -> float:
    """Return how far the halves' proportions differ between periods, at the most."""
    periods = (halves[period_numbers == number] for number in range(period_numbers.max() + 1))
    return float(
        np.ptp([period.mean() for period in periods if len(period) >= _FEWEST_TO_SPLIT_OFF] or [0])
    )


def centres(vectors: Floats, labels: Labels) -> Floats:
    """Return each sense's centre at unit length, shape (senses, dimensions)."""
    return unit_length(np.eye(labels.max() + 1, dtype=vectors.dtype)[labels].T @ vectors)


def nearest(vectors: Floats, sense_centres: Floats) -> Labels:
    return np.asarray((vectors @ sense_centres.T).argmax(axis=1))


def by_size(labels: NDArray[np.generic]) -> Labels:
    """Renumber the groups from the largest."""
    _, numbers, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[numbers]


def strangeness(vectors: Floats, others: Floats) -> Floats:
    """Return each vector's cosine distance to the nearest of the others."""
    return np.asarray(1 - (vectors @ others.T).max(axis=1))
