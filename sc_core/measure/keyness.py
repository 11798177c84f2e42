"""Whether, and by how much, words are more frequent in one period than in another."""

import numpy as np

from sc_core.measure.gaussian import Floats

# Stands in for a count of nothing, so that a ratio exists.
_HALF_A_USE = 0.5


def log_likelihood(counts: Floats, sizes: Floats) -> Floats:
    """Return Dunning's G², in Rayson and Garside's form. `counts` has shape (2 periods, words)."""
    expected = sizes[:, None] * counts.sum(axis=0) / sizes.sum()
    ratios = np.divide(counts, expected, out=np.ones(counts.shape), where=counts > 0)
    return np.asarray(2 * (counts * np.log(ratios)).sum(axis=0).clip(0))


def log_ratio(counts: Floats, sizes: Floats) -> Floats:
    """Return Hardie's Log Ratio: how many times the second period's rate doubles the first's."""
    rates = np.maximum(counts, _HALF_A_USE) / sizes[:, None]
    return np.asarray(np.log2(rates[1] / rates[0]))


def burstiness(counts: Floats, sizes: Floats, squares: Floats, documents: Floats) -> Floats:
    """Say how much more a word varies between a period's documents than chance would make it.

    It is Pearson's χ² over its degrees of freedom, and at least 1. `squares` has, for each
    period and word, the sum over the documents of count² / size.
    """
    occurs = counts > 0
    pearson = np.divide(squares * sizes[:, None], counts, where=occurs, out=counts * 0.0) - counts
    freedom = (occurs * (documents[:, None] - 1)).sum(axis=0)
    return np.asarray(np.maximum(pearson.sum(axis=0) / np.maximum(freedom, 1), 1))
