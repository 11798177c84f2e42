"""How common each sense is in a period, and what became of it."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.measure.shift import PERMUTATIONS

_Z = 1.96
# Not zero: clustering puts a few uses in the wrong sense.
_ABSENT_BELOW, _TIMES_COMMONER = 0.05, 5

STATUSES = {
    "gained": f"under {_ABSENT_BELOW:.0%} of uses at first, and {_TIMES_COMMONER} times that later",
    "lost": f"under {_ABSENT_BELOW:.0%} of uses at last, and {_TIMES_COMMONER} times that before",
    "growing": "commoner than it was, by more than chance",
    "shrinking": "rarer than it was, by more than chance",
    "stable": "chance could explain the difference",
}
KINDS = {
    "replacement": f"a sense was lost, and another was gained or grew {_TIMES_COMMONER}-fold",
    "broadening": "a sense was gained, and none lost",
    "narrowing": "a sense was lost, and none took its place",
    "none": "no sense was gained or lost",
}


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
    pull = _Z**2 / worth.clip(1, len(unit))
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return share, (middle - reach).clip(0, share), (middle + reach).clip(share, 1)


def statuses(members: Evidence, rng: np.random.Generator) -> list[str]:
    """Give each sense one of `STATUSES`, from evidence whose vectors are 1s and 0s by sense.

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
    sure = significance.q_values(p) < significance.LEVEL
    fewer, more = np.minimum(before, after), np.maximum(before, after)
    whole, rose = (fewer < _ABSENT_BELOW) & (more >= _TIMES_COMMONER * fewer), after > before
    cases = [sure & whole & rose, sure & whole, sure & rose, sure]
    return [str(name) for name in np.select(cases, list(STATUSES)[:-1], "stable")]


def kind_of_change(found: list[str], before: Floats, after: Floats) -> str:
    """Name one of `KINDS`, from each sense's status and its first and last shares."""
    if "lost" not in found:
        return "broadening" if "gained" in found else "none"
    rose = np.isin(found, ("gained", "growing")) & (after >= _TIMES_COMMONER * before)
    return "replacement" if rose.any() else "narrowing"
