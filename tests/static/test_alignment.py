import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.stats import ortho_group, spearmanr
from torch import distributions, tensor

from sc_core.measure.distances import unit_length
from sc_core.static.geomm import Problem, closed_form, conjugate_gradient, geomm
from sc_core.static.neighbours import unshared_neighbours
from sc_core.static.procrustes import procrustes
from sc_core.static.scores import against_like_frequency, light_divergence
from sc_core.static.shared import SharedVectors


def spaces(seed, words=60, size=5, noise=0.3):
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((words, size)) * rng.uniform(0.5, 2, size)
    z = x @ ortho_group.rvs(size, random_state=rng) + noise * rng.standard_normal(x.shape)
    return unit_length(x), unit_length(z)


def pair_of(a, b, rates=200.0):
    counts = np.broadcast_to(rates, (len(a), 2))
    return SharedVectors([str(n) for n in range(len(a))], a, b, counts, counts)


@given(st.integers(0, 1000))
def test_the_closed_form_equals_least_squares_on_the_papers_loss(seed):
    x, z = spaces(seed, words=20, size=3)
    problem = Problem.of(x, z)
    design = np.vstack([np.kron(x, z), problem.penalty**0.5 * np.eye(9)])
    best = np.linalg.lstsq(design, np.r_[np.eye(20).ravel(), np.zeros(9)])[0].reshape(3, 3)
    np.testing.assert_allclose(closed_form(problem), best, atol=1e-10)
    whole = np.sum((x @ best @ z.T - np.eye(20)) ** 2) + problem.penalty * np.sum(best**2)
    assert problem.loss(best) == pytest.approx(whole)


@pytest.mark.parametrize("seed", range(5))
def test_descent_never_beats_the_closed_form_and_converges_to_it(seed):
    problem = Problem.of(*spaces(seed))
    best = closed_form(problem)
    losses = [problem.loss(conjugate_gradient(problem, steps)) for steps in (2, 10, 150)]
    assert losses[0] > losses[2] and min(losses) >= problem.loss(best) - 1e-9
    converged = conjugate_gradient(problem, 2000)
    np.testing.assert_allclose(converged, best, atol=0.01 * np.abs(best).max())


def test_the_shared_space_has_the_metrics_inner_products():
    x, z = spaces(0)
    a, b = geomm(x, z)
    np.testing.assert_allclose(a @ b.T, x @ closed_form(Problem.of(x, z)) @ z.T, atol=1e-12)


@pytest.mark.parametrize("align", [geomm, procrustes])
def test_a_rotation_or_reflection_is_undone(align):
    for seed in range(4):
        np.testing.assert_allclose(*align(*spaces(seed, noise=0)), atol=1e-8)


def test_memory_grows_with_the_words_and_not_their_square():
    x, z = spaces(0, words=30_000, size=8)
    tracemalloc.start()
    geomm(x, z)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * x.nbytes


def test_neighbour_overlap_equals_sets_from_scipy(monkeypatch):
    monkeypatch.setattr("sc_core.static.neighbours._CELLS_AT_ONCE", 50_000)
    x, z = spaces(1, words=600, size=8)
    near = [np.argsort(cdist(own, own, "cosine"))[:, 1:61] for own in (x, z)]
    expected = [1 - len(set(a) & set(b)) / 60 for a, b in zip(*near, strict=True)]
    np.testing.assert_allclose(unshared_neighbours(pair_of(x, z)), expected)


def test_the_light_divergence_equals_torchs():
    x, z = spaces(2)
    rates = np.random.default_rng(0).uniform(5, 500, (60, 2))
    spreads = tensor(np.log1p(rates) ** 0.5)
    p, q = (distributions.Normal(tensor(m), spreads[:, [n]]) for n, m in enumerate((x, z)))
    expected = distributions.kl_divergence(p, q).sum(1)
    np.testing.assert_allclose(light_divergence(pair_of(x, z, rates)), expected)


def test_a_frequent_word_that_moved_beats_rare_words_that_only_look_it():
    order = np.arange(3000)
    raw = np.random.default_rng(0).lognormal(np.log(0.05 + order / 6000), 0.15)
    raw[100] *= 3
    scores = against_like_frequency(raw)
    assert spearmanr(raw, order).statistic > 0.8 and abs(spearmanr(scores, order).statistic) < 0.1
    assert scores.argmax() == 100 and raw[100] < np.median(raw)
    assert not against_like_frequency(np.zeros(200)).any()
