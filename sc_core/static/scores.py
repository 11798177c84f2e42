"""From two aligned vectors to a distance, and from a distance to a score that is fair to rarity."""

import numpy as np

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.static.shared import SharedVectors

# A word is set against a tenth of the vocabulary, within these bounds.
_PEERS = (51, 301)
_QUARTILES_OF_A_NORMAL = 1.349


def cosine_distance(shared: SharedVectors) -> Floats:
    return np.asarray(1 - np.vecdot(unit_length(shared.a), unit_length(shared.b)))


def light_divergence(shared: SharedVectors) -> Floats:
    """Return KL(first || second) of round Gaussians whose variance is the word's log frequency."""
    var_a, var_b = np.log1p(shared.rates.T)
    ratio, gap = var_a / var_b, shared.a - shared.b
    spread = gap.shape[1] * (ratio - 1 - np.log(ratio))
    return np.asarray(spread + np.vecdot(gap, gap) / var_b) / 2


def against_like_frequency(distances: Floats) -> Floats:
    """Say how many robust standard deviations each distance is above those around it.

    The words must come most frequent first.
    """
    import pandas as pd

    width = int(np.clip(len(distances) // 10, *_PEERS))
    peers = pd.Series(distances).rolling(width, center=True, min_periods=1)
    spread = (peers.quantile(0.75) - peers.quantile(0.25)) / _QUARTILES_OF_A_NORMAL
    # Identical word vectors differ by rounding alone, which must not be blown up.
    return np.asarray((distances - peers.median()) / spread.clip(lower=1e-3))
