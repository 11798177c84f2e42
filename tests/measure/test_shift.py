from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from sc_core.measure import significance
from sc_core.measure.distances import unit_length
from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import Typical, measure_shift, observed_parts, typical

SENSES = np.eye(16)[:2] * 4


def word(rng, documents=(20, 20), size=3, new_sense=(0.3, 0.3), habit=1.0):
    """Uses of two senses; a document has `size` of them, and a `habit` that they all share."""
    sides, units = [], []
    for count, share in zip(documents, new_sense, strict=True):
        own = np.repeat(np.arange(count), size)
        habits = habit * rng.normal(size=(count, 16))[own]
        senses = SENSES[(rng.random(len(own)) < share).astype(int)]
        sides.append(unit_length(2 + senses + habits + rng.normal(size=(len(own), 16))))
        units.append(own)
    return Evidence.of(*sides, *units)


def measure(evidence, usual=Typical(), seed=0):  # noqa: B008
    return measure_shift(evidence, usual, np.random.default_rng(seed))


@pytest.mark.parametrize("seed", range(3))
def test_the_score_equals_its_definition_over_explicit_pairs(seed):
    evidence = word(np.random.default_rng(seed), (7, 12), new_sense=(0.1, 0.6))
    distances = cdist(evidence.vectors, evidence.vectors, "cosine")
    later, apart = evidence.later[evidence.unit], evidence.unit[:, None] != evidence.unit
    between = distances[np.outer(later, ~later)].mean()
    within = np.mean([distances[np.outer(side, side) & apart].mean() for side in (later, ~later)])
    n = stats.hmean([21, 36])
    share = (n * (1 - (1 - 0.15 / n) * within / between) + 20 * 0.05) / (n + 20)
    expected = between * share**0.25 / (1 - share)
    assert measure(evidence, Typical(0.05)).score == pytest.approx(expected, rel=1e-4)


def test_p_equals_the_exact_test_over_all_dealings_of_the_documents():
    evidence = word(np.random.default_rng(1), (5, 6), new_sense=(0.3, 0.6))

    def statistic(later):
        parts = observed_parts(evidence._replace(later=later))
        return (parts.share * parts.uses).item()

    every = [statistic(np.isin(range(11), chosen)) for chosen in combinations(range(11), 6)]
    exact = np.mean(np.array(every) >= statistic(evidence.later) - 1e-12)
    assert 0.01 < exact < 0.5
    assert measure(evidence).p_value == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize("documents", [(20, 20), (6, 40)])
def test_with_no_change_false_alarms_are_rare_and_scores_centre_on_zero(documents):
    rng = np.random.default_rng(0)
    results = [measure(word(rng, documents), seed=n) for n in range(400)]
    p = np.array([result.p_value for result in results])
    assert 0.02 < np.mean(p < 0.05) < 0.08
    assert significance.q_values(p).min() > 0.05
    assert 0.4 < np.mean([result.score > 0 for result in results]) < 0.65
    assert np.mean([(r.score > r.chance) == (r.p_value < 0.05) for r in results]) > 0.98


def test_a_planted_change_gets_a_fine_p_and_an_interval_that_covers_it():
    rng = np.random.default_rng(0)
    change = {"size": 1, "new_sense": (0.05, 0.6), "habit": 0}
    results = [measure(word(rng, (100, 100), **change)) for _ in range(100)]
    middle = np.median([result.score for result in results])
    assert max(result.p_value for result in results) < 1e-5
    assert np.mean([result.low <= middle <= result.high for result in results]) >= 0.88


def test_the_fitted_tail_is_near_the_true_one():
    rng = np.random.default_rng(0)
    for true in (1e-3, 1e-4, 1e-5):
        far = stats.chi2(3).isf(true)
        fitted = [significance.p_value(far, rng.chisquare(3, 999), 0) for _ in range(50)]
        assert true < np.median(fitted) < 5 * true


def test_few_documents_allow_no_small_p():
    evidence = word(np.random.default_rng(0), (3, 3), size=30, new_sense=(0, 1), habit=0)
    result = measure(evidence)
    assert result.p_value >= result.least_p == 0.1


def test_q_values_equal_scipy():
    p = np.random.default_rng(0).random(200).round(2) ** 3
    np.testing.assert_allclose(significance.q_values(p), stats.false_discovery_control(p))


def test_the_typical_share_vanishes_when_the_periods_are_shuffled():
    rng = np.random.default_rng(0)
    panel = [word(rng, new_sense=(0.1, 0.7)) for _ in range(50)]
    assert typical(panel).share > 0.03
    assert typical([each.shuffled(rng) for each in panel]).share == 0


@pytest.mark.parametrize("case", ["identical uses", "one document each", "two points", "zero"])
def test_degenerate_words_have_finite_figures(case):
    a, b = {
        "identical uses": (np.eye(4)[[0] * 5], np.eye(4)[[0] * 5]),
        "two points": (np.eye(4)[[0] * 5], np.eye(4)[[1] * 5]),
        "zero": (np.zeros((5, 4)), np.zeros((5, 4))),
        "one document each": unit_length(np.random.default_rng(0).normal(size=(2, 5, 4))),
    }[case]
    units = np.zeros(5, int) if case == "one document each" else np.arange(5)
    result = measure(Evidence.of(a, b, units, units))
    assert np.isfinite(result).all()
    assert (result.p_value < 0.05) == (case == "two points")
