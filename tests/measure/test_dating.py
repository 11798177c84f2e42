import numpy as np
import pytest
from scipy.stats import power_divergence

from sc_core.measure import keyness
from sc_core.measure.dating import CAME_AND_WENT, GRADUAL, SUDDEN, Documents, best_cut, changes


def history(rng, times, shares, uses_a_document=1):
    """Each use is of a second sense with its document's chance, and documents have their quirks."""
    units = np.repeat(np.arange(len(times)), uses_a_document)
    senses = (rng.random(len(units)) < np.asarray(shares)[units]).astype(int)
    quirks = rng.normal(0, 0.15, (len(times), 12))[units] * (uses_a_document > 1)
    vectors = np.eye(12)[senses] + rng.normal(0, 0.2, (len(units), 12)) + quirks
    return Documents.of(vectors, units, np.asarray(times)[units])


def dated(rng, times, shares):
    documents = history(rng, times, shares)
    return changes(documents, best_cut(documents, rng)[0], rng)


def test_a_planted_date_is_found_and_its_interval_covers_it():
    rng, errors, covered = np.random.default_rng(0), [], []
    for year in rng.integers(1840, 1960, 40):
        times = rng.integers(1800, 2000, 100)
        change = dated(rng, times, 0.7 * (times >= year))[0]
        errors.append(abs(change.time - year))
        covered.append(change.low <= year <= change.high)
    assert np.median(errors) <= 5 and np.mean(covered) >= 0.85


def test_documents_with_quirks_raise_no_false_alarms():
    rng = np.random.default_rng(1)
    found = [history(rng, rng.integers(1800, 2000, 30), np.full(30, 0.3), 5) for _ in range(200)]
    assert 0.01 <= np.mean([best_cut(documents, rng)[1] < 0.05 for documents in found]) <= 0.08


def test_a_change_in_a_gap_is_dated_no_more_finely_than_the_gap():
    times = np.r_[1800:1850, 1950:2000]
    (change,) = dated(np.random.default_rng(2), times, times > 1900)
    assert change.low <= 1850 and change.high >= 1950 and change.shape not in (SUDDEN, GRADUAL)


@pytest.mark.parametrize(
    ("shares", "shape", "years"),
    [
        (lambda t: t >= 1900, SUDDEN, [1900]),
        (lambda t: (t - 1800) / 200, GRADUAL, [1900]),
        (lambda t: (t >= 1860) & (t < 1930), CAME_AND_WENT, [1860, 1930]),
    ],
)
def test_shapes(shares, shape, years):
    times = np.repeat(np.arange(1800, 2000), 2)
    found = dated(np.random.default_rng(3), times, shares(times))
    assert [change.shape for change in found] == [shape] * len(years)
    assert all(each.low <= year <= each.high for each, year in zip(found, years, strict=True))


def test_keyness_against_scipy():
    rng = np.random.default_rng(4)
    sizes = [rng.integers(500, 900, n) for n in (6, 9)]
    counts = [rng.poisson(rng.gamma(1, 4, len(each))) for each in sizes]
    totals, words = (np.array([each.sum() for each in both], float) for both in (counts, sizes))
    expected = power_divergence(totals, totals.sum() * words / words.sum(), lambda_=0).statistic
    assert keyness.log_likelihood(totals[:, None], words) == pytest.approx([expected])
    pearson = sum(
        power_divergence(c, c.sum() * s / s.sum()).statistic
        for c, s in zip(counts, sizes, strict=True)
    )
    squares = np.array([[(c**2 / s).sum()] for c, s in zip(counts, sizes, strict=True)])
    spread = keyness.burstiness(totals[:, None], words, squares, np.array([6, 9]))
    assert spread == pytest.approx([pearson / 13]) and spread > 1
