"""The cut through a run of periods at which the uses before and after differ most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.measure.shift import UnitSums

_PERMUTATIONS = 499


class ChangePoint(NamedTuple):
    # The first period after the cut.
    period: int
    # Allows for the cut's being the best of several.
    p_value: float


def change_point(
    vectors: Floats, unit: NDArray[np.intp], period: NDArray[np.intp], rng: np.random.Generator
) -> ChangePoint:
    """Find the best cut, and test it against shuffles of the units' periods.

    `unit` is each use's unit, and `period` each unit's period; there are at least two periods.
    """
    sums, cuts = UnitSums(Evidence(vectors, unit, period > 0)), np.unique(period)[1:]
    # The first row is the true order of the periods.
    shuffles = np.vstack([period, rng.permuted(np.tile(period, (_PERMUTATIONS, 1)), axis=1)])
    parts = (sums.parts(1.0 * (shuffles < cut), 1.0 * (shuffles >= cut)) for cut in cuts)
    strength = np.array([at_cut.share * at_cut.uses for at_cut in parts])
    best = strength.max(axis=0)
    least = significance.least_p(period >= cuts[strength[:, 0].argmax()])
    return ChangePoint(
        int(cuts[strength[:, 0].argmax()]), significance.p_value(best[0], best[1:], least)
    )
