from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from scipy.stats import binomtest
from sklearn.metrics import adjusted_rand_score

from sc_core.embed.space import LensSpace, PlainSpace
from sc_core.measure.change_point import change_point
from sc_core.measure.distances import unit_length
from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import Typical
from sc_core.senses.clusters import GRAINS, find_senses
from sc_core.senses.mixture import jensen_shannon, measure_mixture
from sc_core.senses.naming import collocates, distinctive_substitutes
from sc_core.senses.shares import kind_of_change, shares, statuses

# Clustering asks a space only for its thresholds and its weights.
LENS, PLAIN = (
    kind(SimpleNamespace(key="", weights=np.ones(16)), None) for kind in (LensSpace, PlainSpace)
)


def uses_of(senses, rng, spread=0.1):
    return unit_length(np.eye(16)[senses] + spread * rng.standard_normal((len(senses), 16)))


def evidence(a, b):
    return Evidence.of(a, b, np.arange(len(a)), np.arange(len(b)))


@given(st.integers(1, 5), st.integers(0, 100))
def test_the_number_of_senses_is_found(count, seed):
    truth = np.repeat(np.arange(count), 30 - 4 * np.arange(count))
    vectors = uses_of(truth, np.random.default_rng(seed))
    assert find_senses(vectors, truth * 0, LENS).tolist() == truth.tolist()


@given(st.integers(1, 40), st.sampled_from(list(GRAINS)), st.booleans())
def test_identical_uses_are_one_sense(count, grain, lens):
    vectors = np.tile(unit_length(np.ones(16, "f4")), (count, 1))
    assert not find_senses(vectors, np.arange(count) % 2, LENS if lens else PLAIN, grain).any()


def test_close_groups_are_two_senses_if_they_part_the_periods_or_the_grain_is_finer():
    truth = np.repeat([0, 1], 40)
    vectors = unit_length(uses_of(truth, np.random.default_rng(0), 0.05) + 1.5 * np.eye(16)[5])
    mixed = np.arange(80) % 2
    assert not find_senses(vectors, mixed, LENS).any()
    assert adjusted_rand_score(truth, find_senses(vectors, truth, LENS)) == 1
    assert adjusted_rand_score(truth, find_senses(vectors, mixed, LENS, "finest")) == 1


@pytest.mark.parametrize("hits", [0, 3, 50, 100])
def test_independent_uses_get_wilsons_interval_and_bunched_ones_a_wider(hits):
    members = np.eye(2)[(np.arange(100) >= hits) * 1]
    _, low, high = shares(members, np.arange(100))
    expected = binomtest(hits, 100).proportion_ci(method="wilson")
    assert (low[0], high[0]) == pytest.approx(tuple(expected), abs=0.002)
    _, bunched_low, bunched_high = shares(members, np.arange(100) // 10)
    assert bunched_high[0] - bunched_low[0] > 1.4 * (high[0] - low[0])


@pytest.mark.parametrize(
    ("before", "after", "expected", "kind"),
    [
        ([100, 0], [1, 99], ["lost", "gained"], "replacement"),
        ([88, 12], [1, 99], ["lost", "growing"], "replacement"),
        ([100, 0], [60, 40], ["shrinking", "gained"], "broadening"),
        ([60, 40], [100, 0], ["growing", "lost"], "narrowing"),
        ([70, 30], [30, 70], ["shrinking", "growing"], "none"),
        ([100, 0], [97, 3], ["stable", "stable"], "none"),
    ],
)
def test_statuses_and_kinds(before, after, expected, kind):
    a, b = (np.eye(2)[np.repeat([0, 1], counts)] for counts in (before, after))
    assert statuses(evidence(a, b), np.random.default_rng(0)) == expected
    assert kind_of_change(expected, a.mean(0), b.mean(0)) == kind


def test_a_sense_that_one_document_brings_is_not_called_gained():
    a, b = np.eye(2)[np.zeros(100, int)], np.eye(2)[(np.arange(100) < 20) * 1]
    by_document = Evidence.of(a, b, np.arange(100) // 20, np.arange(100) // 20)
    assert statuses(by_document, np.random.default_rng(0)) == ["stable", "stable"]


def test_jensen_shannon_equals_scipys():
    a, b = np.random.default_rng(0).integers(0, 5, (2, 30, 6)).astype(float)
    np.testing.assert_allclose(jensen_shannon(a, b), jensenshannon(a, b, 2, axis=1))


def test_the_mixture_sees_shares_move_and_is_honest_when_they_do_not():
    rng = np.random.default_rng(0)

    def measured(later_shares):
        a, b = (uses_of(rng.choice(3, 60, p=p), rng) for p in ([0.5, 0.5, 0], later_shares))
        return measure_mixture(evidence(a, b), LENS, Typical(), rng)

    still, moved = [measured([0.5, 0.5, 0]) for _ in range(100)], measured([0.3, 0.3, 0.4])
    assert abs(np.mean([own.score for own in still])) < 0.02
    assert np.mean([own.p_value < 0.05 for own in still]) <= 0.1
    assert moved.p_value < 0.001 and moved.low < moved.score < moved.high and moved.score > 0.3


def test_the_point_of_change_is_found_and_rarely_made_up():
    rng, periods = np.random.default_rng(0), np.repeat([0, 1, 2, 4, 5], 20)
    found = change_point(uses_of((periods >= 4) * 1, rng), np.arange(100), periods, rng)
    assert found.period == 4 and found.p_value < 0.001
    nulls = [uses_of(rng.integers(2, size=100), rng) for _ in range(60)]
    assert (
        np.mean([change_point(v, np.arange(100), periods, rng).p_value < 0.05 for v in nulls])
        <= 0.1
    )


def test_names_are_the_words_that_set_a_sense_apart():
    prison = [("The small Newgate prison ", "cell", " was small.")] * 20
    phone = [("My small ", "cell", " phone rang in the Phone shop.")] * 20
    found = collocates([prison, phone], "en")
    assert (found[0][:2], found[1][0]) == (["Newgate", "prison"], "phone")
    guesses = [[{"thing": 0.4, "room": 0.3}] * 2, [{"thing": 0.4, "mobile": 0.3}] * 2]
    assert [own[0] for own in distinctive_substitutes(guesses)] == ["room", "mobile"]
