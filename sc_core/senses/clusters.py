"""Grouping a word's uses into senses. Vectors have unit length, and periods play no part."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.senses.grammar import Grammar, explained

Labels = NDArray[np.intp]
Row = TypeVar("Row", bound=np.generic)

# For each grain, what the distances between senses are multiplied by.
GRAINS = {"coarsest": 1.5, "coarser": 1.25, "usual": 1.0, "finer": 0.75, "finest": 0.5}

# A smaller group is a few odd sentences, which join the nearest sense.
_FEWEST_USES, _SMALLEST_SHARE = 4, 0.03
_MOST_SENSES = 10
# Added to two groups' cosine if grammar alone tells them apart, and over the smaller one's size.
_GRAMMAR_ALLOWANCE, _SIZE_ALLOWANCE = 0.22, 0.5
# The tree takes time and memory as the square of this; further uses join the nearest sense.
_MOST_IN_THE_TREE = 1000


def find_senses(vectors: Floats, grammar: Grammar, one_sense_likeness: float) -> Labels:
    """Give each use a sense, numbered from the commonest.

    The uses are cut into more groups than a word has senses. The two most alike are then joined,
    for as long as their centres' cosine reaches `one_sense_likeness`.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    some, grammar = thinned(vectors), thinned(grammar)
    if len(some) < 2 * _FEWEST_USES:
        return np.zeros(len(vectors), np.intp)
    groups = refined(some, fcluster(linkage(some, "ward"), _MOST_SENSES, "maxclust"))
    while groups.max() > 0 and (pair := _to_join(some, grammar, groups, one_sense_likeness)):
        groups = by_size(np.where(groups == pair[0], pair[1], groups))
    return refined(vectors, nearest(vectors, centres(some, groups)), steps=1)


def _to_join(
    vectors: Floats, grammar: Grammar, groups: Labels, enough: float
) -> tuple[int, int] | None:
    sizes, likeness = np.bincount(groups), _likeness(vectors, groups)
    if sizes.min() < max(_FEWEST_USES, _SMALLEST_SHARE * len(vectors)):
        return int(sizes.argmin()), int(likeness[sizes.argmin()].argmax())
    if likeness.max() < enough:
        likeness += _SIZE_ALLOWANCE / np.minimum.outer(sizes, sizes)
        for a, b in np.argwhere(np.triu(likeness > enough - _GRAMMAR_ALLOWANCE)):
            rows = (groups == a) | (groups == b)
            likeness[a, b] += _GRAMMAR_ALLOWANCE * explained(grammar[rows], groups[rows] == a) ** 2
    first, second = divmod(int(likeness.argmax()), len(sizes))
    return (first, second) if likeness.max() >= enough else None


def _likeness(vectors: Floats, groups: Labels) -> Floats:
    """Return the cosines between groups' centres, without the noise that a small group adds."""
    sizes = np.bincount(groups)
    means = np.eye(len(sizes))[groups].T @ vectors / sizes[:, None]
    products = means @ means.T
    within = ((np.diag(products) * sizes - 1) / np.maximum(sizes - 1, 1)).clip(0.05)
    return np.where(np.eye(len(sizes), dtype=bool), -1, products / np.outer(within, within) ** 0.5)


def thinned(rows: NDArray[Row]) -> NDArray[Row]:
    """Take evenly spread rows, few enough to set each against each."""
    return rows[:: 1 + len(rows) // _MOST_IN_THE_TREE]


def refined(vectors: Floats, labels: NDArray[np.generic], steps: int = 4) -> Labels:
    """Improve the labels by a few steps of k-means."""
    for _ in range(steps):
        labels = nearest(vectors, centres(vectors, by_size(labels)))
    return by_size(labels)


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
