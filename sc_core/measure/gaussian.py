"""A word's sibling distribution in one period, and draws from it under each covariance mode."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


class Gaussian:
    """Fitted to vectors of shape (uses, dimensions), with the ordinary sample covariance."""

    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors
        self.mean: Floats = vectors.mean(axis=0)

    @cached_property
    def root(self) -> Floats:
        """Return R with R'R the covariance, so no dimensions x dimensions matrix is needed."""
        return (self.vectors - self.mean) / max(len(self.vectors) - 1, 1) ** 0.5

    @cached_property
    def variance(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->j", self.root, self.root))

    def covariance_rank(self) -> int:
        # Judged at the precision of the uncentred vectors, where the rounding arose.
        tolerance = np.finfo(self.vectors.dtype).eps * max(self.root.shape) ** 0.5
        scale = np.linalg.norm(self.vectors, axis=1).max()
        return int(np.linalg.matrix_rank(self.root.astype(float), tol=tolerance * scale))


class Covariance(NamedTuple):
    label: str
    help: str
    # Given standard normal noise as wide as asked for, the draws' deviations from the mean.
    deviate: Callable[[Gaussian, Callable[[int], Floats]], Floats]


COVARIANCES = {
    "mean-only": Covariance(
        "Mean only",
        "Each period is one point, its average use.",
        lambda fit, noise: np.zeros_like(fit.mean)[None],
    ),
    "identity": Covariance(
        "Identity",
        "Each period is a round cloud of one fixed size.",
        lambda fit, noise: noise(len(fit.mean)),
    ),
    "diagonal": Covariance(
        "Diagonal",
        "Each period has its own spread along each dimension.",
        lambda fit, noise: noise(len(fit.mean)) * np.sqrt(fit.variance),
    ),
    "full": Covariance(
        "Full",
        "Each period has its own spread and orientation.",
        lambda fit, noise: noise(len(fit.root)) @ fit.root,
    ),
}


def draw(
    fit: Gaussian,
    covariance: str,
    count: int,
    seed: int,
    period_number: int,
    rows: slice = slice(None),
) -> Floats:
    """Make some `rows` of `count` draws, shape (rows, dimensions); the mean alone is one row.

    Every word gets the same noise, so the luck of the draw does not reorder a ranking.
    The two periods of a comparison get independent noise.
    """

    def noise(columns: int) -> Floats:
        return _noise(count, -(-columns // 128) * 128, seed, period_number)[rows, :columns]

    return fit.mean + COVARIANCES[covariance].deviate(fit, noise)


@lru_cache(maxsize=8)
def _noise(count: int, width: int, seed: int, period_number: int) -> Floats:
    return np.random.default_rng([seed, period_number]).standard_normal((count, width), np.float32)
