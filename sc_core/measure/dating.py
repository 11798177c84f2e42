"""When a word's uses changed, from their vectors and the times of their documents."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.measure import significance
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats

SUDDEN, GRADUAL, EITHER, CAME_AND_WENT = "sudden", "gradual", "sudden or gradual", "came and went"
COVERAGE = 0.9

_PERMUTATIONS = 499
# The principal directions in which a change is tested, and those in which it is dated.
_TEST_DIRECTIONS, _DATE_DIRECTIONS = 16, 6
# Uses in one document are taken to be so strongly correlated.
_WITHIN_DOCUMENT = 0.3
_FEWEST_DOCUMENTS_A_SIDE = 2
# How long a change may take, as a share of the whole time, and how likely each is beforehand.
_WIDTHS, _WIDTH_PRIORS = np.array([0, 0.1, 0.25, 0.5, 1]), np.array([0.5, 0.1, 0.15, 0.15, 0.1])
_WIDEST_SUDDEN, _SURE_OF_A_SHAPE = 0.1, 0.7
_MOST_TIMES_TRIED = 400
# Mixed senses are no normal distribution, so the likelihood is trusted less than fully.
_TRUST = 0.8
_SECOND_LEVEL = 0.01
# With a smaller cosine, two moves are two changes and not the halves of a slow one.
_SAME_WAY = 0.2


class Documents(NamedTuple):
    """A word's documents in the order of time."""

    times: NDArray[np.int64]
    # The mean of each one's uses, and how many independent uses it is worth.
    means: Floats
    weights: Floats

    @classmethod
    def of(cls, vectors: Floats, units: NDArray[np.integer], times: Floats) -> "Documents":
        """Group uses by their unit and their time."""
        pairs, numbers = np.unique(np.column_stack([times, units]), axis=0, return_inverse=True)
        members = np.eye(len(pairs))[numbers].T
        sizes = members.sum(axis=1)
        weights = sizes / (1 + (sizes - 1) * _WITHIN_DOCUMENT)
        return cls(pairs[:, 0].astype(np.int64), members @ vectors / sizes[:, None], weights)

    def part(self, start: int, end: int | None) -> "Documents":
        return Documents(self.times[start:end], self.means[start:end], self.weights[start:end])

    @property
    def centre(self) -> Floats:
        return np.asarray(np.average(self.means, axis=0, weights=self.weights))

    @property
    def cuts(self) -> NDArray[np.intp]:
        """List how many documents can come before a change. Those of one time stay together."""
        cuts, fewest = np.flatnonzero(np.diff(self.times)) + 1, _FEWEST_DOCUMENTS_A_SIDE
        inner = cuts[(cuts >= fewest) & (cuts <= len(self.times) - fewest)]
        return inner if len(inner) else cuts

    def principal(self, count: int) -> tuple[Floats, Floats]:
        """Return the weighted, centred means as uncorrelated columns, and each one's length."""
        scaled = (self.means - self.centre) * self.weights[:, None] ** 0.5
        variances, columns = np.linalg.eigh(scaled @ scaled.T)
        return columns[:, ::-1][:, :count], variances[::-1][:count].clip(0) ** 0.5


class Change(NamedTuple):
    # The first time at which the new use is half established, and an interval for that.
    time: int
    low: int
    high: int
    shape: str
    # The times of the documents between which it is the only change.
    start: int
    end: int


def best_cut(documents: Documents, rng: np.random.Generator) -> tuple[int, float]:
    """Find where the documents before and after differ most, and test that by shuffling them."""
    cuts, weights, count = documents.cuts, documents.weights, len(documents.times)
    if not len(cuts):
        return 0, 1.0
    columns, lengths = documents.principal(_TEST_DIRECTIONS)
    weighted = (columns * lengths * weights[:, None] ** 0.5).astype(np.float32)
    # The first row is the true order.
    orders = rng.permuted(np.tile(np.arange(count), (1 + _PERMUTATIONS, 1)), axis=1)
    orders[0] = np.arange(count)
    sums = weighted[orders].cumsum(axis=1)[:, cuts - 1]
    before = weights[orders].cumsum(axis=1)[:, cuts - 1]
    strength = np.vecdot(sums, sums) / (before * (weights.sum() - before))
    cut, best = int(cuts[strength[0].argmax()]), strength.max(axis=1)
    best /= max(best.mean(), 1e-30)
    return cut, significance.p_value(best[0], best[1:], significance.least_p(orders[0] >= cut))


def changes(documents: Documents, cut: int, rng: np.random.Generator) -> list[Change]:
    """Date the change at the best cut and, if one more stands out, that too, in their order."""
    sides = ((0, documents.part(0, cut)), (cut, documents.part(cut, None)))
    p_value, other = min((p, at + c) for at, side in sides for c, p in [best_cut(side, rng)])
    first, second = sorted((cut, other))
    if p_value < _SECOND_LEVEL / 2:
        a, b, c = (documents.part(*e).centre for e in ((0, first), (first, second), (second, None)))
        if unit_length(b - a) @ unit_length(c - b) < _SAME_WAY:
            both = [dated(documents.part(0, second)), dated(documents.part(first, None))]
            away, back, left = (np.linalg.norm(move) for move in (b - a, c - b, c - a))
            has_returned = left < 0.6 * min(away, back)
            return [each._replace(shape=CAME_AND_WENT) for each in both] if has_returned else both
    return [dated(documents)]


def dated(documents: Documents) -> Change:
    """Weigh every time and every speed of a change by how well it explains the documents.

    All the times in a gap between documents explain them alike, so the interval spans the gap.
    """
    times, cuts, count = documents.times, documents.cuts, len(documents.times)
    earliest, latest = times[cuts[0] - 1] + 1, times[cuts[-1]]
    tried = np.unique(np.linspace(earliest, latest, _MOST_TIMES_TRIED).round().astype(int))
    widths = np.maximum(_WIDTHS * np.ptp(times), 1e-6)[:, None, None]
    # How far each document has gone, shape (widths, times tried, documents).
    gone = np.clip((times - tried[:, None] + 0.5) / widths + 0.5, 0, 1)
    gone -= np.average(gone, axis=2, weights=documents.weights, keepdims=True)
    gone *= documents.weights**0.5
    columns, lengths = documents.principal(int(np.clip(count // 8, 1, _DATE_DIRECTIONS)))
    fit = gone @ (columns * (lengths > 1e-9))
    explained = np.vecdot(fit, fit) / np.maximum(np.vecdot(gone, gone), 1e-12)
    evidence = -_TRUST * (count - 2) / 2 * np.log(np.maximum(1 - explained, 1e-3))
    chances = np.exp(evidence - evidence.max()) * _WIDTH_PRIORS[:, None]
    chances /= chances.sum()
    shares = [(1 - COVERAGE) / 2, 0.5, (1 + COVERAGE) / 2]
    low, time, high = tried[np.searchsorted(chances.sum(axis=0).cumsum(), shares)].tolist()
    sudden = chances[_WIDTHS <= _WIDEST_SUDDEN].sum()
    # Nothing shows how fast a change went within a long gap.
    after = np.searchsorted(times, time)
    is_unseen = times[after] - times[after - 1] > max(1, _WIDTHS[2] * np.ptp(times))
    shape = (
        SUDDEN
        if sudden > _SURE_OF_A_SHAPE
        else GRADUAL
        if sudden < 1 - _SURE_OF_A_SHAPE
        else EITHER
    )
    # The ends of the interval go out to the documents that bound them.
    low, high = times[np.searchsorted(times, low) - 1] + 1, times[np.searchsorted(times, high)]
    return Change(
        time, int(low), int(high), EITHER if is_unseen else shape, int(times[0]), int(times[-1])
    )
