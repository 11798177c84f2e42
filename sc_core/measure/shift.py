"""The default score: how far apart two periods' uses are, as far as that is due to period.

docs/methods.md derives it, and docs/accuracy.md says where its constants were chosen.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats

# With fewer words than this, nothing is known to be typical.
FEWEST_FOR_TYPICAL = 5

# The median score when a second sense takes a share of a word's uses: benchmarks/threshold.py.
SIMULATED = {0: 0.066, 0.2: 0.098, 0.4: 0.135, 0.6: 0.175, 0.8: 0.223, 1: 0.279}
# A word is called changed if it exceeds a typical one as far as this share does.
CHANGED_SHARE = 0.8

PERMUTATIONS = 999
RESAMPLES = 300
# A word's own share counts as much as the typical word's when it has this many uses a period.
_PRIOR_USES = 20
# Under chance the share has mean 0 but a long upper tail; this over n puts its median at 0.
_MEDIAN_CORRECTION = 0.15
_LARGEST_SHARE = 0.99
# Pairs within one unit are alike for other reasons, so they count only where there are no others.
_SAME_UNIT_WEIGHT = 1e-4
_NO_DISTANCE = 1e-6


class ScoreParts(NamedTuple):
    """Each has one entry for each way of assigning the units to the periods."""

    # The mean cosine distance between a use in one period and a use in the other.
    between: Floats
    # The share of that distance which is not also there within a period.
    share: Floats
    # The harmonic mean of the two periods' numbers of uses.
    uses: Floats

    @property
    def size(self) -> Floats:
        """Return the size of the change.

        Unlike the score, it is in proportion to the share, so that two sizes can be divided.
        """
        return self.between * self.share / (1 - np.minimum(self.share, _LARGEST_SHARE))


class Typical(NamedTuple):
    """What ordinary words do between these two periods."""

    # A lower confidence bound on their median share, so 0 unless the periods surely differ.
    share: float = 0.0
    # Their median size of change.
    size: float = 0.0
    # Their median score, as it would be with many uses.
    score: float = 0.0

    @property
    def threshold(self) -> float:
        """Return the score from which a word is called changed."""
        return max(self.score, SIMULATED[0]) + SIMULATED[CHANGED_SHARE] - SIMULATED[0]


class TestedScore(NamedTuple):
    score: float
    low: float
    high: float
    p_value: float
    # The score that this word exceeds by chance once in twenty times.
    chance: float
    # The score at which it would stand out from chance in a whole vocabulary.
    detectable: float
    least_p: float
    size: float
    typical_size: float
    threshold: float


class UnitSums:
    """Cosine distances between unit vectors follow from their sums, so no pair is visited."""

    def __init__(self, evidence: Evidence) -> None:
        self._sizes = np.bincount(evidence.unit).astype(float)
        in_order = evidence.vectors[np.argsort(evidence.unit, kind="stable")].astype(float)
        self._sums = np.add.reduceat(in_order, (self._sizes.cumsum() - self._sizes).astype(int))
        self._within_unit = self._sizes**2 - np.vecdot(self._sums, self._sums)

    def parts(self, a: Floats, b: Floats) -> ScoreParts:
        """Compute the parts of the score for each assignment of the units to the periods.

        `a` and `b` say how often each unit is in each period, shape (assignments, units).
        """
        sums_a, sums_b = a @ self._sums, b @ self._sums
        uses_a, uses_b = a @ self._sizes, b @ self._sizes
        between = np.maximum(1 - np.vecdot(sums_a, sums_b) / (uses_a * uses_b), 0)
        within = (self._within(a, sums_a, uses_a) + self._within(b, sums_b, uses_b)) / 2
        # One use alone has no spread of its own, and shows nothing.
        within = np.where(np.minimum(uses_a, uses_b) > 1, within, between)
        uses = 2 / (1 / uses_a + 1 / uses_b)
        share = 1 - (1 - _MEDIAN_CORRECTION / uses) * within / np.maximum(between, _NO_DISTANCE)
        return ScoreParts(between, np.where(between > _NO_DISTANCE, share, 0), uses)

    def _within(self, counts: Floats, sums: Floats, uses: Floats) -> Floats:
        squared, sizes = counts**2, self._sizes
        distance = uses**2 - np.vecdot(sums, sums) - squared @ self._within_unit
        pairs = uses**2 - squared @ sizes**2
        distance += _SAME_UNIT_WEIGHT * (counts @ self._within_unit)
        pairs += _SAME_UNIT_WEIGHT * (counts @ (sizes**2 - sizes))
        return distance / np.maximum(pairs, _SAME_UNIT_WEIGHT)


def observed_parts(evidence: Evidence) -> ScoreParts:
    """Compute the parts for the true periods. Vectors must have unit length, here and below."""
    later = evidence.later[None].astype(float)
    return UnitSums(evidence).parts(1 - later, later)


def typical(panel: Sequence[Evidence]) -> Typical:
    """Estimate from the panel how much ordinary words change."""
    if len(panel) < FEWEST_FOR_TYPICAL:
        return Typical()
    parts = ScoreParts(*np.concatenate([observed_parts(word) for word in panel], axis=1))
    # The sign test's bound: the true median is above this order statistic 97.5% of the time.
    place = int(len(panel) / 2 - len(panel) ** 0.5)
    bound = np.sort(parts.share)[place] if len(panel) >= 8 else 0
    # A panel word has too few uses for a share of its own, so each takes the typical one.
    share = max(0.0, float(bound))
    alike = ScoreParts(parts.between, np.full(len(panel), share), parts.uses)
    size, usual_score = (max(0.0, float(np.median(x))) for x in (parts.size, score(alike, share)))
    return Typical(share, size, usual_score)


def score(parts: ScoreParts, typical_share: float) -> Floats:
    """Turn the parts into a signed score.

    Clipping it at 0 would leave chance ranking words by how varied they are.
    """
    share = (parts.uses * parts.share + _PRIOR_USES * typical_share) / (parts.uses + _PRIOR_USES)
    share = np.minimum(share, _LARGEST_SHARE)
    return parts.between * np.sign(share) * np.abs(share) ** 0.25 / (1 - share)


def measure_shift(evidence: Evidence, usual: Typical, rng: np.random.Generator) -> TestedScore:
    """Score a word, with an interval from resamples and a p-value from shuffles."""
    sums, later, observed = UnitSums(evidence), evidence.later, observed_parts(evidence)
    shuffles = significance.permutations(later, PERMUTATIONS, rng)
    permuted = sums.parts(1 - shuffles, shuffles)
    # Units differ in size, and the share's noise goes as one over the number of uses.
    null = permuted.share * permuted.uses
    least = significance.least_p(later)
    by_chance = observed._replace(share=np.quantile(null, 1 - significance.LEVEL) / observed.uses)
    surely = observed._replace(share=significance.detectable(null) / observed.uses)
    resampled = sums.parts(*(significance.resamples(s, RESAMPLES, rng) for s in (~later, later)))
    low, high = np.quantile(score(resampled, usual.share), (0.025, 0.975))
    value = score(observed, usual.share).item()
    return TestedScore(
        score=value,
        low=min(low, value),
        high=max(high, value),
        p_value=significance.p_value((observed.share * observed.uses).item(), null, least),
        chance=score(by_chance, usual.share).item(),
        detectable=score(surely, usual.share).item(),
        least_p=least,
        size=observed.size.item(),
        typical_size=usual.size,
        threshold=usual.threshold,
    )
