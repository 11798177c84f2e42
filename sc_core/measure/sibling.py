"""The measures of Aida and Bollegala (2023). A metric is one entry in `METRICS`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from sc_core.measure import distances, divergences
from sc_core.measure.distances import PairSums, average_pairwise_distance, pair_sums
from sc_core.measure.gaussian import COVARIANCES, Floats, Gaussian, draw

# Draws are taken in blocks that stay in the processor's cache.
_NUMBERS_A_BLOCK = 100_000


class Siblings:
    """One word's vectors in two periods, each of shape (uses, dimensions)."""

    def __init__(self, a: Floats, b: Floats, draws: int = 1000, seed: int = 0) -> None:
        self.a, self.b = Gaussian(a), Gaussian(b)
        self._draws, self._seed = draws, seed
        self._sums: dict[str, PairSums] = {}

    def sums(self, covariance: str) -> PairSums:
        """Return the sums over paired draws from the two periods, made once for all metrics."""
        if covariance not in self._sums:
            count = 1 if covariance == "mean-only" else self._draws
            step = max(1, _NUMBERS_A_BLOCK // len(self.a.mean))
            blocks = [self._block(covariance, slice(at, at + step)) for at in range(0, count, step)]
            self._sums[covariance] = PairSums(*map(np.concatenate, zip(*blocks, strict=True)))
        return self._sums[covariance]

    def _block(self, covariance: str, rows: slice) -> PairSums:
        a = draw(self.a, covariance, self._draws, self._seed, 0, rows)
        return pair_sums(a, draw(self.b, covariance, self._draws, self._seed, 1, rows))

    def score(self, metric: str, covariance: str) -> float:
        return METRICS[metric].score(self, covariance)

    def all_scores(self, is_compact: bool) -> list[float]:
        """Score the word under each of `VARIANTS`.

        A variant that needs compact vectors gets NaN if these are not.
        """
        return [
            math.nan if why_undefined(metric, mode, is_compact) else self.score(metric, mode)
            for metric, mode in VARIANTS
        ]


Score = Callable[[Siblings, str], float]


@dataclass(frozen=True)
class Metric:
    label: str
    help: str
    score: Score
    # For each covariance mode under which the metric is undefined, the reason.
    undefined: Mapping[str, str] = field(default_factory=dict)
    # Whether the full covariance must be inverted, which only a lens's few dimensions allow.
    inverts: bool = False


def _distance(label: str, help: str, between: distances.Distance) -> Metric:
    return Metric(label, help, lambda word, mode: float(between(word.sums(mode)).mean()))


def _divergence(
    label: str, help: str, between: Callable[[Gaussian, Gaussian, str], float]
) -> Metric:
    undefined = {"mean-only": "a divergence compares two clouds, and a mean is a single point"}
    return Metric(label, help, lambda word, mode: between(word.a, word.b, mode), undefined, True)


METRICS = {
    "cosine": _distance("Cosine", "one minus the cosine of the angle", distances.cosine),
    "chebyshev": _distance(
        "Chebyshev", "the largest gap in any dimension", lambda sums: sums.largest_gap
    ),
    "canberra": _distance(
        "Canberra", "the sum of the gaps, each relative", lambda sums: sums.relative_gaps
    ),
    "braycurtis": _distance("Bray-Curtis", "summed gaps over summed size", distances.braycurtis),
    "cityblock": _distance("City block", "the sum of the gaps", lambda sums: sums.gaps),
    "correlation": _distance("Correlation", "one minus Pearson's r", distances.correlation),
    "euclidean": _distance(
        "Euclidean", "the straight-line distance", lambda sums: np.sqrt(sums.squared_gaps)
    ),
    "kl": _divergence("KL", "how badly the second period explains the first", divergences.kl),
    "kl-reverse": _divergence(
        "KL reverse", "how badly the first period explains the second", divergences.kl_reverse
    ),
    "jeffreys": _divergence("Jeffreys", "the mean of the two KLs", divergences.jeffreys),
    "wasserstein": Metric(
        "2-Wasserstein",
        "the least work that moves one period's cloud onto the other's",
        lambda word, mode: divergences.wasserstein(word.a, word.b, mode),
    ),
    "apd": Metric(
        "APD",
        "the mean cosine distance between the real uses of the two periods",
        lambda word, mode: average_pairwise_distance(word.a.vectors, word.b.vectors),
        dict.fromkeys(
            ("mean-only", "identity", "diagonal"),
            "it compares the real uses, which keep their full covariance",
        ),
    ),
}


def why_undefined(metric: str, covariance: str, is_compact: bool) -> str:
    """Say why a metric is undefined under a covariance mode, or nothing if it is defined."""
    if METRICS[metric].inverts and covariance == "full" and not is_compact:
        return "without the sense lens, a full covariance has too many dimensions to invert"
    return METRICS[metric].undefined.get(covariance, "")


def defined_modes(metric: str, is_compact: bool) -> list[str]:
    return [mode for mode in COVARIANCES if not why_undefined(metric, mode, is_compact)]


VARIANTS = [(metric, mode) for metric in METRICS for mode in defined_modes(metric, is_compact=True)]
