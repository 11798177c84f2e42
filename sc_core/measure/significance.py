"""How surprising a statistic is, if the periods make no difference."""

import math

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats

LEVEL = 0.05

# With fewer permutations beyond the statistic than this, counting them is too coarse.
_ENOUGH_TO_COUNT = 10
# Skewness is estimated with error, and too little of it would overstate the evidence.
_EXTRA_SKEW = 0.5
_SMALLEST_P = 1e-7


def permutations(later: NDArray[np.bool_], count: int, rng: np.random.Generator) -> Floats:
    """Shuffle the units between the periods, shape (count, units): 1 for the second period."""
    draws = rng.random((count, len(later)))
    cut = np.partition(draws, later.sum() - 1, axis=1)[:, [later.sum() - 1]]
    return np.asarray(draws <= cut, float)


def resamples(member: NDArray[np.bool_], count: int, rng: np.random.Generator) -> Floats:
    """Draw bootstrap counts for the member units, shape (count, units)."""
    picks = rng.choice(np.flatnonzero(member), (count, member.sum()))
    cells = (picks + len(member) * np.arange(count)[:, None]).ravel()
    return np.bincount(cells, minlength=count * len(member)).reshape(count, -1).astype(float)


def least_p(later: NDArray[np.bool_]) -> float:
    """Return the p-value of the most extreme shuffle that so many units allow."""
    units, second = len(later), int(later.sum())
    mirror_images = 2 if 2 * second == units else 1
    return max(mirror_images / math.comb(units, second), _SMALLEST_P)


def p_value(observed: float, null: Floats, least: float) -> float:
    """Return the share of permutations at least as extreme or, far out, a fitted tail.

    The tail is a Pearson type III curve with the permutations' first three moments, as in
    Mielke's multi-response permutation procedure.
    """
    from scipy.special import gammaincc

    beyond = int(np.sum(null >= observed - 1e-9))
    counted = (beyond + 1) / (len(null) + 1)
    if beyond >= _ENOUGH_TO_COUNT or null.std() == 0:
        return max(counted, least)
    shape, observed_z = _tail_shape(null), (observed - null.mean()) / null.std()
    fitted = float(gammaincc(shape, shape + observed_z * shape**0.5))
    return max(fitted, beyond / len(null), least)


def detectable(null: Floats) -> float:
    """Return the statistic that would stand out among 500 words, none of which changed."""
    from scipy.special import gammainccinv

    if null.std() == 0:
        return float(null.mean())
    shape = _tail_shape(null)
    return float(null.mean() + null.std() * (gammainccinv(shape, LEVEL / 500) - shape) / shape**0.5)


def _tail_shape(null: Floats) -> float:
    z = (null - null.mean()) / null.std()
    return 4 / (max(float(np.mean(z**3)), 0) + _EXTRA_SKEW) ** 2


def q_values(p: Floats) -> Floats:
    """Return Benjamini and Hochberg's false discovery rates.

    SciPy has them too, but importing scipy.stats takes as long as a whole cached ranking.
    """
    order = np.argsort(p)[::-1]
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
