"""Words as diagonal Gaussians (Vilnis and McCallum 2015), as Yüksel et al. (2021) use them.

A word is drawn towards a neighbour by their Gaussians' inner product, and away from a random
word by their KL divergence. Each enters a logistic loss.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.static.text import Text
from sc_core.static.training import EPOCHS, WINDOW, Passes
from sc_core.static.word_vectors import WordVectors

_DIMENSIONS = 50
_RATE = 0.1
# Two Gaussians this far apart are as likely to be neighbours as not.
_EVEN_ODDS = 3.0
_VARIANCES = (0.5, 2.0)
# Word2vec's way to thin out frequent words, and to draw random ones.
_SUBSAMPLE, _NOISE_POWER = 1e-4, 0.75
_NOISE_TABLE = 1_000_000


def train_word2gauss(text: Text, passes: Passes) -> WordVectors:
    rng = np.random.default_rng(text.seed)
    counts = np.array(list(text.counts.values()))
    means = 0.1 * rng.standard_normal((len(counts), _DIMENSIONS), np.float32)
    variances = np.ones_like(means)
    keep = np.sqrt(_SUBSAMPLE * counts.sum() / counts)
    odds = counts**_NOISE_POWER
    noise = rng.choice(len(counts), _NOISE_TABLE, p=odds / odds.sum())
    left = total = EPOCHS * counts.sum()
    for _ in range(EPOCHS):
        for words, edges in passes():
            kept = rng.random(len(words)) < keep[words]
            pairs = _neighbouring(words[kept], np.append(0, kept.cumsum())[edges], rng)
            rivals = noise[rng.integers(len(noise), size=len(pairs))]
            _learn(means, variances, pairs, rivals, _RATE * left / total)
            left -= len(words)
    return WordVectors(list(text.counts), counts, means, variances)


def _neighbouring(
    words: NDArray[np.int32], edges: NDArray[np.int64], rng: np.random.Generator
) -> NDArray[np.int32]:
    """Pair words within a sentence and a window of random width, shape (pairs, 2)."""
    sentence = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    steps = np.r_[-WINDOW:0, 1 : WINDOW + 1]
    centre, step = np.nonzero(np.abs(steps) <= rng.integers(1, WINDOW + 1, (len(words), 1)))
    other = (centre + steps[step]).clip(0, len(words) - 1)
    inside = (sentence[centre] == sentence[other]) & (other == centre + steps[step])
    return np.column_stack([words[centre[inside]], words[other[inside]]])


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _learn(
    means: Floats,
    variances: Floats,
    pairs: NDArray[np.int32],
    rivals: NDArray[np.int64],
    rate: float,
) -> None:
    for n in range(len(pairs)):
        word, near, far = pairs[n, 0], pairs[n, 1], rivals[n]
        attract(means[word], variances[word], means[near], variances[near], rate)
        repel(means[word], variances[word], means[far], variances[far], rate)


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def attract(mean_p: Floats, var_p: Floats, mean_q: Floats, var_q: Floats, rate: float) -> None:
    """Step down softplus(D - even odds), for D = -2 log of the normalised inner product."""
    gaps, shapes = 0.0, 1.0
    for i in range(len(mean_p)):
        both = var_p[i] + var_q[i]
        gaps += (mean_p[i] - mean_q[i]) ** 2 / both
        shapes *= both**2 / (4 * var_p[i] * var_q[i])
    step = rate / (1 + np.exp(_EVEN_ODDS - gaps - np.log(shapes) / 2))
    for i in range(len(mean_p)):
        inverse = 1 / (var_p[i] + var_q[i])
        pull = (mean_p[i] - mean_q[i]) * inverse
        mean_p[i] -= step * 2 * pull
        mean_q[i] += step * 2 * pull
        var_p[i] = _bounded(var_p[i] - step * (inverse - pull**2 - 0.5 / var_p[i]))
        var_q[i] = _bounded(var_q[i] - step * (inverse - pull**2 - 0.5 / var_q[i]))


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def repel(mean_p: Floats, var_p: Floats, mean_q: Floats, var_q: Floats, rate: float) -> None:
    """Step down softplus(even odds - KL(p || q))."""
    sums, shapes = 0.0, 1.0
    for i in range(len(mean_p)):
        sums += (var_p[i] + (mean_p[i] - mean_q[i]) ** 2) / var_q[i] - 1
        shapes *= var_q[i] / var_p[i]
    step = rate / (1 + np.exp(min((sums + np.log(shapes)) / 2 - _EVEN_ODDS, 30.0)))
    for i in range(len(mean_p)):
        variance, inverse = var_p[i], 1 / var_q[i]
        push = (mean_p[i] - mean_q[i]) * inverse
        mean_p[i] += step * push
        mean_q[i] -= step * push
        var_p[i] = _bounded(variance + step * (inverse - 1 / variance) / 2)
        var_q[i] = _bounded(var_q[i] + step * (inverse - variance * inverse**2 - push**2) / 2)


@numba.njit(nogil=True, fastmath=True)
def _bounded(variance: float) -> float:
    return min(max(variance, _VARIANCES[0]), _VARIANCES[1])
