import numpy as np
import pytest
import torch
from scipy.spatial import distance
from torch.distributions import MultivariateNormal, kl_divergence

from sc_core.measure.gaussian import COVARIANCES, Gaussian, draw
from sc_core.measure.sibling import Siblings

DISTANCES = [
    "braycurtis",
    "canberra",
    "chebyshev",
    "cityblock",
    "correlation",
    "cosine",
    "euclidean",
]


def periods(seed, dimensions=12, dtype=np.float32):
    rng = np.random.default_rng(seed)
    return [
        (
            rng.normal(size=(n, dimensions)) @ rng.normal(size=(dimensions, dimensions))
            + rng.normal(size=dimensions)
        ).astype(dtype)
        for n in (30, 45)
    ]


def covariance(vectors, mode):
    full = np.cov(vectors.T)
    return {
        "mean-only": 0 * full,
        "identity": np.eye(len(full)),
        "diagonal": np.diag(np.diag(full)),
        "full": full,
    }[mode]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mode", COVARIANCES)
@pytest.mark.parametrize("metric", DISTANCES)
def test_distances_equal_scipy_on_the_same_draws(metric, mode, seed):
    word = Siblings(*periods(seed, 1100), draws=50, seed=seed)
    x, y = draw(word.a, mode, 50, seed, 0), draw(word.b, mode, 50, seed, 1)
    expected = np.mean([getattr(distance, metric)(a, b) for a, b in zip(x, y, strict=True)])
    assert word.score(metric, mode) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("mode", COVARIANCES)
def test_scores_equal_numpys_own_sampling(mode):
    a, b = periods(0)
    rng = np.random.default_rng(1)
    x, y = (rng.multivariate_normal(v.mean(0), covariance(v, mode), 2000) for v in (a, b))
    for metric in DISTANCES:
        expected = distance.cdist(x, y, metric).mean()
        assert Siblings(a, b, 10_000).score(metric, mode) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("mode", ["identity", "diagonal", "full"])
def test_draws_have_the_sample_covariance_even_with_fewer_uses_than_dimensions(mode):
    vectors = periods(0)[0][:5]
    drawn, expected = draw(Gaussian(vectors), mode, 50_000, 0, 0), covariance(vectors, mode)
    np.testing.assert_allclose(np.cov(drawn.T), expected, atol=0.03 * expected.max())
    np.testing.assert_allclose(drawn.mean(0), vectors.mean(0), atol=0.1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mode", ["identity", "diagonal", "full"])
def test_divergences_equal_torch(mode, seed):
    a, b = periods(seed, dtype=float)
    ridge = np.eye(12) * (mode == "full")
    p, q = (
        MultivariateNormal(
            torch.tensor(v.mean(0)), torch.tensor(covariance(v, mode) + ridge / len(v))
        )
        for v in (a, b)
    )
    forward, reverse = kl_divergence(p, q).item(), kl_divergence(q, p).item()
    scores = [Siblings(a, b).score(metric, mode) for metric in ("kl", "kl-reverse", "jeffreys")]
    assert scores == pytest.approx([forward, reverse, (forward + reverse) / 2])


@pytest.mark.parametrize("seed", range(3))
def test_apd_equals_scipy(seed):
    a, b = periods(seed)
    expected = distance.cdist(a, b, "cosine").mean()
    assert Siblings(a, b).score("apd", "full") == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("value", [0.0, 1.0], ids=["zero vectors", "identical uses"])
def test_degenerate_clouds_have_finite_scores(value):
    same = np.full((5, 12), value, np.float32)
    assert np.isfinite(Siblings(same, same).all_scores(is_compact=True)).all()
    assert np.isfinite(Siblings(same, periods(0)[0]).all_scores(is_compact=True)).all()


@pytest.mark.parametrize(("uses", "rank"), [(2, 1), (40, 39), (200, 64)])
def test_covariance_rank_grows_with_uses_up_to_the_dimensions(uses, rank):
    vectors = np.random.default_rng(0).normal(5, 1, (uses, 64)).astype(np.float32)
    assert Gaussian(vectors).covariance_rank() == rank


@pytest.mark.parametrize("dimensions", [12, 40])
@pytest.mark.parametrize("mode", COVARIANCES)
def test_wasserstein_equals_the_closed_form(mode, dimensions):
    def root(matrix):
        values, axes = np.linalg.eigh(matrix)
        return axes * np.sqrt(values.clip(0)) @ axes.T

    a, b = periods(0, dimensions, float)
    p, q = covariance(a, mode), covariance(b, mode)
    squared = np.sum((a.mean(0) - b.mean(0)) ** 2) + np.trace(
        p + q - 2 * root(root(q) @ p @ root(q))
    )
    assert Siblings(a, b).score("wasserstein", mode) == pytest.approx(squared**0.5)
