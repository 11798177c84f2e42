from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from scipy.stats import binomtest
from sklearn.metrics import adjusted_rand_score

from sc_core.embed.space import LensSpace
from sc_core.measure.change_point import change_point
from sc_core.measure.distances import unit_length
from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import Typical
from sc_core.senses.clusters import GRAINS, find_senses
from sc_core.senses.grammar import grammar_of
from sc_core.senses.mixture import jensen_shannon, measure_mixture
from sc_core.senses.naming import collocates, typical_phrases
from sc_core.senses.shares import has_moved, shares

MIXTURE_SPACE = LensSpace(SimpleNamespace(key="", weights=np.ones(16)), None)
ONE_SENSE = MIXTURE_SPACE.one_sense_likeness(1)


def plain_grammar(count):
    return np.zeros((count, 3), int)


def uses_of(senses, rng, spread=0.1):
    return unit_length(np.eye(16)[senses] + spread * rng.standard_normal((len(senses), 16)))


def evidence(a, b):
    return Evidence.of(a, b, np.arange(len(a)), np.arange(len(b)))


@given(st.integers(1, 5), st.integers(0, 100))
def test_the_number_of_senses_is_found(count, seed):
    truth = np.repeat(np.arange(count), 30 - 4 * np.arange(count))
    vectors = uses_of(truth, np.random.default_rng(seed))
    assert find_senses(vectors, plain_grammar(len(truth)), ONE_SENSE).tolist() == truth.tolist()


@given(st.integers(1, 40), st.sampled_from(list(GRAINS.values())))
def test_identical_uses_are_one_sense(count, coarseness):
    vectors = np.tile(unit_length(np.ones(16, "f4")), (count, 1))
    likeness = MIXTURE_SPACE.one_sense_likeness(coarseness)
    assert not find_senses(vectors, plain_grammar(count), likeness).any()


@pytest.mark.parametrize(("shared", "by_grammar"), [(1.5, 1), (0.5, 2)])
@pytest.mark.parametrize("trait", range(3))
def test_close_groups_are_one_sense_if_grammar_alone_tells_them_apart(shared, by_grammar, trait):
    truth, grammar = np.repeat([0, 1], 40), plain_grammar(80)
    vectors = unit_length(uses_of(truth, np.random.default_rng(0), 0.05) + shared * np.eye(16)[5])
    assert adjusted_rand_score(truth, find_senses(vectors, grammar, ONE_SENSE)) == 1
    grammar[:, trait] = truth
    assert find_senses(vectors, grammar, ONE_SENSE).max() + 1 == by_grammar


def test_grammar_is_the_form_and_the_function_words_beside_it():
    uses = [
        ("in the ", "cell", " door"),
        ("The ", "Cell", " wall"),
        ("a prison ", "cells", ", and"),
    ]
    first, second, third = grammar_of(uses, "en")
    assert (first == second).all() and (first != third).all()


@pytest.mark.parametrize("hits", [0, 3, 50, 100])
def test_independent_uses_get_wilsons_interval_and_bunched_ones_a_wider(hits):
    members = np.eye(2)[(np.arange(100) >= hits) * 1]
    _, low, high = shares(members, np.arange(100))
    expected = binomtest(hits, 100).proportion_ci(method="wilson")
    assert (low[0], high[0]) == pytest.approx(tuple(expected), abs=0.002)
    _, bunched_low, bunched_high = shares(members, np.arange(100) // 10)
    assert bunched_high[0] - bunched_low[0] > 1.4 * (high[0] - low[0])


def test_a_sense_that_one_document_brings_has_not_moved():
    a, b = np.eye(2)[np.zeros(100, int)], np.eye(2)[(np.arange(100) < 20) * 1]
    by_document = Evidence.of(a, b, np.arange(100) // 20, np.arange(100) // 20)
    assert has_moved(by_document, np.random.default_rng(0)) == [False, False]
    assert has_moved(evidence(a, b), np.random.default_rng(0)) == [True, True]


def test_jensen_shannon_equals_scipys():
    a, b = np.random.default_rng(0).integers(0, 5, (2, 30, 6)).astype(float)
    np.testing.assert_allclose(jensen_shannon(a, b), jensenshannon(a, b, 2, axis=1))


def test_the_mixture_sees_shares_move_and_is_honest_when_they_do_not():
    rng = np.random.default_rng(0)

    def measured(later_shares):
        a, b = (uses_of(rng.choice(3, 60, p=p), rng) for p in ([0.5, 0.5, 0], later_shares))
        return measure_mixture(evidence(a, b), MIXTURE_SPACE, Typical(), rng)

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
    assert typical_phrases([prison, phone], "en") == ["prison cell", "cell phone"]


def test_a_typical_phrase_stays_in_its_clause_and_reaches_a_content_word():
    uses = [("They worked, with ", "energy", " and zeal. Then")], [("", "energy", "; oil")]
    assert typical_phrases(uses, "en") == ["energy and zeal", ""]
