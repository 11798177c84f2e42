"""Shares of senses, corrected by people's labels for a random part of the uses."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.senses.clusters import Labels
from sc_core.senses.shares import wilson

# Each of our senses counts as having had this much of a use labelled either way, so that a
# sample in which we happen to make no mistake does not claim that we make none.
_CAUTION = 0.25


def corrected_shares(
    our_counts: NDArray[np.integer], ours: Labels, theirs: Floats
) -> tuple[Floats, Floats, Floats]:
    """Estimate each sense's share of a period, with its 95% interval, by post-stratification.

    Parameters
    ----------
    our_counts
        How many of the period's sampled uses we gave each sense, shape (senses,).
    ours
        Our sense for each use that people labelled.
    theirs
        The share of people who chose each sense, shape (labelled uses, senses).
    """
    weights, senses = our_counts / our_counts.sum(), np.eye(len(our_counts))
    labelled, chosen = np.bincount(ours, minlength=len(senses))[:, None], senses[ours].T @ theirs
    # Where none of a sense's uses was labelled, our word stands.
    rates = np.where(labelled > 0, chosen / labelled.clip(1), senses)
    share = weights @ rates
    cautious = (chosen + _CAUTION) / (labelled + 2 * _CAUTION)
    variance = weights**2 @ (cautious * (1 - cautious) / labelled.clip(1))
    variance += weights @ (rates - share) ** 2 / our_counts.sum()
    worth = (share * (1 - share) / variance).clip(len(ours), our_counts.sum())
    return share, *wilson(share, worth)
