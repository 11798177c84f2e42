"""Answers, questions, claims and corrected shares, on made-up vectors."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.metrics import adjusted_rand_score

from sc_core.evaluate.senses import JudgedWord, our_senses
from sc_core.measure.distances import unit_length
from sc_core.senses.claims import deciding_uses, kind_of_change, statuses
from sc_core.senses.classifiers import ByAnchors
from sc_core.senses.correction import corrected_shares
from sc_core.senses.edits import EditedSense, Edits
from sc_core.senses.labelling import from_clusters, from_teaching

READING = SimpleNamespace(split=lambda vectors: [vectors], one_sense_likeness=lambda _: 0.79)
KEYS, ENDS = np.arange(200, dtype=np.uint64), [np.arange(200) < 100, np.arange(200) >= 100]


def uses_of(senses, seed=0, shared=0.0):
    noise = 0.08 * np.random.default_rng(seed).standard_normal((len(senses), 16))
    return unit_length(np.eye(16)[senses] + noise + shared * np.eye(16)[15])


def two_senses(before, after):
    """So many of each period's hundred uses are of the second sense."""
    return np.concatenate([np.arange(100) >= 100 - before, np.arange(100) >= 100 - after]) * 1


def claimed(truth, edits=None, forms=None):
    vectors = uses_of(truth)
    labeller = from_clusters(KEYS, vectors, truth, 200, Edits(), READING)
    if edits:
        labeller = from_teaching(
            KEYS, vectors, edits(Edits(tuple(labeller.senses)).taught(), labeller), {}
        )
    forms = np.full(200, "word") if forms is None else forms
    return statuses(KEYS, vectors, forms, ENDS, labeller, [True, True])[
        labeller.label(KEYS, vectors).sense[-1]
    ]


def test_scores_equal_scikit_learns_gaussian_process():
    truth = np.arange(30) % 3
    anchors, uses = uses_of(truth), uses_of(truth, seed=1)
    oracle = GaussianProcessRegressor(RBF(0.5**0.5), alpha=0.1, optimizer=None)
    expected = oracle.fit(anchors, np.eye(3)[truth]).predict(uses)
    np.testing.assert_allclose(ByAnchors(anchors, truth).scores(uses), expected, atol=1e-6)


@given(st.integers(0, 30))
def test_twenty_answers_part_senses_that_clustering_joined_and_find_a_rare_one(seed):
    truth = np.random.default_rng(seed).permutation(np.repeat([0, 1, 2], [110, 86, 4]))
    vectors = uses_of(truth, seed, shared=3)
    word = JudgedWord(KEYS, vectors, np.zeros((200, 3), int), None, ENDS, truth.astype(str))
    before, after = (
        our_senses(SimpleNamespace(close_reading=READING), word, answers) for answers in (0, 20)
    )
    assert len(before.senses) == 1 and after.edits.answer_count == 20
    assert adjusted_rand_score(truth, after.label(KEYS, vectors).sense) > 0.95


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        (0, 40, "gained"),
        (0, 15, "possibly gained"),
        (4, 40, "possibly gained"),
        (12, 40, "growing"),
    ],
)
def test_an_unchecked_gain_needs_strong_evidence(before, after, status):
    assert claimed(two_senses(before, after)) == status


def test_another_spelling_is_no_strong_evidence():
    truth = two_senses(0, 40)
    assert claimed(truth, forms=np.array(["Thier", "Tier"])[truth]) == "possibly gained"


def test_answers_settle_a_possible_gain_either_way():
    truth = two_senses(0, 15)

    def checked(edits, labeller):
        rows = deciding_uses(KEYS, uses_of(truth), ENDS, labeller)[1]
        assert ENDS[0][rows].all()
        return edits.answering(rows.tolist(), edits.senses[0]).answering([199], edits.senses[1])

    def attested(edits, _):
        return edits.answering([0], edits.senses[0]).answering([99, 199], edits.senses[1])

    assert claimed(truth, checked) == "gained"
    assert claimed(two_senses(1, 40), attested) == "growing"


def test_no_kind_of_change_is_named_while_a_claim_is_open():
    assert kind_of_change(["gained", "shrinking"]) == "broadening"
    assert kind_of_change(["gained", "lost"]) == "replacement"
    assert kind_of_change(["lost", "possibly gained"]) == kind_of_change(["growing"]) == ""


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), max_size=15))
def test_a_use_has_only_its_last_answer(answers):
    edits = Edits()
    for key, id in answers:
        edits = edits.answering([key], EditedSense(frozenset(), id=id) if id else None)
    given = [(k, s.id) for s in edits.senses for k in s.answers] + [(k, 0) for k in edits.unsure]
    assert sorted(given) == sorted(dict(answers).items())


def test_corrected_shares_undo_our_bias_and_cover_the_truth():
    rng, found = np.random.default_rng(0), []
    for _ in range(600):
        theirs = (rng.random(100) < 0.3) * 1
        ours = np.where(rng.random(100) < 0.25, 1, theirs)
        found.append(corrected_shares(np.bincount(ours), ours[:30], np.eye(2)[theirs[:30]]))
    share, low, high = np.array(found)[:, :, 1].T
    assert share.mean() == pytest.approx(0.3, abs=0.015)
    assert 0.92 <= np.mean((low <= 0.3) & (high >= 0.3)) <= 0.98
