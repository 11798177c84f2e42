"""Which use to ask the linguist about next."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.senses.claims import Ends, deciding_uses
from sc_core.senses.classifiers import NOISE, ByAnchors, kernel
from sc_core.senses.clusters import thinned
from sc_core.senses.edits import Keys, among
from sc_core.senses.labelling import Labeller

# After each sense's typical use, the kinds of question take turns.
_TURNS = ("deciding", "doubtful", "unlike", "deciding", "doubtful", "doubtful", "unlike")
# How fast a use stops counting as doubtful as its best sense pulls ahead.
_DOUBT_FADING = 4


def next_question(
    keys: Keys,
    vectors: Floats,
    ends: Ends,
    labeller: Labeller,
    skipped: NDArray[np.bool_] | None = None,
) -> int | None:
    """Return the row of the use whose answer would teach most, or None if all are answered.

    `ends` marks the uses of the first and of the last period, if there are two.
    """
    edits, classifier = labeller.edits, labeller.classifier
    assert isinstance(classifier, ByAnchors)
    is_open = ~among(keys, edits.answered | edits.unsure | edits.excluded)
    is_open &= True if skipped is None else ~skipped
    if not is_open.any():
        return None
    labels = labeller.label(keys, vectors).sense
    for number, sense in enumerate(labeller.senses):
        rows = np.flatnonzero(is_open & (labels == number))
        if not sense.answers and len(rows):
            return int(rows[(vectors[rows] @ vectors[rows].mean(axis=0)).argmax()])
    turn = _TURNS[edits.answer_count % len(_TURNS)]
    if turn == "deciding" or edits.is_checked:
        for rows in deciding_uses(keys, vectors, ends, labeller).values():
            if is_open[rows].any():
                return int(rows[is_open[rows]][0])
    rows = thinned(np.flatnonzero(is_open))
    if turn == "unlike" or len(labeller.senses) == 1:
        # A sense that nobody has seen yet would be here.
        return int(rows[(vectors[rows] @ classifier.anchors.T).max(axis=1).argmin()])
    return int(rows[_worth(vectors[rows], classifier).argmax()])


def _worth(vectors: Floats, classifier: ByAnchors) -> Floats:
    """Tell for each use how much doubt its answer would take from the doubtful uses."""
    best = np.sort(classifier.scores(vectors), axis=1)
    doubt = np.exp(-_DOUBT_FADING * (best[:, -1] - best[:, -2]).clip(0, 1))
    explained = classifier.pulls(vectors) @ kernel(classifier.anchors, vectors)
    covariance = kernel(vectors, vectors) - explained
    return np.asarray(doubt * (doubt @ covariance**2) / (np.diag(covariance) + NOISE))
