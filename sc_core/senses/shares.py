"""How common each sense is in a period, and whether that moved by more than chance."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.measure.shift import PERMUTATIONS

_Z = 1.96


def shares(members: Floats, units: NDArray[np.integer]) -> tuple[Floats, Floats, Floats]:
    """Return each sense's share and 95% interval, from 1s and 0s of shape (uses, senses).

    The interval is Wilson's, on as many uses as would be worth these if they were independent.
    """
    unit = np.unique(units, return_inverse=True)[1]
    sizes, share = np.bincount(unit), members.mean(axis=0)
    errors = np.array([np.bincount(unit, deviations) for deviations in (members - share).T])
    variance = (errors**2).sum(axis=1) / len(unit) ** 2
    # A share of 0 or 1 shows nothing of how alike one document's uses are: assume the worst.
    worth = np.full(len(share), len(unit) ** 2 / (sizes @ sizes))
    known = (variance > 1e-12) & (len(sizes) > 1)
    worth[known] = (share * (1 - share))[known] / variance[known] * (1 - 1 / len(sizes))
    return share, *wilson(share, worth.clip(1, len(unit)))


def wilson(share: Floats, uses: Floats) -> tuple[Floats, Floats]:
    """Return the 95% interval of shares that were each found among so many independent uses."""
    pull = _Z**2 / uses
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return (middle - reach).clip(0, share), (middle + reach).clip(share, 1)


def has_moved(members: Evidence, rng: np.random.Generator) -> list[bool]:
    """Test each sense's change of share, from evidence whose vectors are 1s and 0s by sense.

    Chance is reckoned by shuffling whole documents.
    """
    counts, least = members.unit_sums(members.vectors), significance.least_p(members.later)
    before, after = (period.mean(axis=0) for period in members.by_period())
    shuffles = significance.permutations(members.later, PERMUTATIONS, rng)
    a, b = (
        (in_period @ counts) / (in_period @ counts).sum(axis=1)[:, None]
        for in_period in (1 - shuffles, shuffles)
    )
    tests = zip(np.abs(after - before), np.abs(b - a).T, strict=True)
    p = np.array([significance.p_value(observed - 1e-6, null, least) for observed, null in tests])
    return list(significance.q_values(p) < significance.LEVEL)
