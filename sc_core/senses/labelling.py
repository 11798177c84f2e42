"""From a word's uses and the linguist's edits to its senses, and to a sense for any use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.senses.classifiers import ByAnchors, ByCentres, Classifier, Geometry
from sc_core.senses.clusters import Labels, by_size, centres
from sc_core.senses.edits import EXCLUDED, EditedSense, Edits, Keys, among

# A use is clear from this confidence.
CLEAR = 0.7
# Fewer uses that were moved out of a cluster draw no others after them.
_FEWEST_FOR_A_CENTRE = 3

# The vectors of a sense's definition and examples, by the sense's `id`.
Described = Mapping[int, Floats]


class Labelled(NamedTuple):
    """Each array has an entry for each use. They are a table's columns too."""

    # The likeliest sense's number, or `EXCLUDED`.
    sense: Labels
    confidence: Floats
    clear: NDArray[np.bool_]


@dataclass(frozen=True)
class Labeller:
    senses: Sequence[EditedSense]
    classifier: Classifier
    edits: Edits
    # The uses that the linguist put into their sense.
    placed: frozenset[int]

    def label(self, keys: Keys, vectors: Floats) -> Labelled:
        senses = self.classifier.scores(vectors).argmax(axis=1)
        for number, sense in enumerate(self.senses):
            senses[among(keys, sense.answers if self.edits.is_taught else sense.uses)] = number
        confidence = self.classifier.chances(vectors)[np.arange(len(keys)), senses]
        confidence[among(keys, self.placed)] = 1
        is_excluded = among(keys, self.edits.excluded)
        clear = (confidence >= CLEAR) & ~among(keys, self.edits.unsure) & ~is_excluded
        return Labelled(np.where(is_excluded, EXCLUDED, senses), confidence, clear)


def from_clusters(
    keys: Keys, vectors: Floats, clusters: Labels, shown: int, edits: Edits, geometry: Geometry
) -> Labeller:
    """Apply edits to clusters. Only the first `shown` uses count; the rest were edited before."""
    found = edits.labels(keys, vectors, clusters)[:shown]
    kept = np.flatnonzero(found != EXCLUDED)
    keys, vectors, clusters, found = keys[kept], vectors[kept], clusters[kept], found[kept]
    numbers, senses = by_size(found), []
    for number in range(numbers.max() + 1):
        label = found[numbers == number][0]
        sense = edits.senses[label] if label < len(edits.senses) else EditedSense(frozenset())
        senses.append(replace(sense, uses=sense.uses.union(keys[numbers == number].tolist())))
    counts = np.zeros((len(senses), clusters.max() + 1), int)
    np.add.at(counts, (numbers, clusters), 1)
    has_centre = counts >= np.minimum(_FEWEST_FOR_A_CENTRE, counts.max(axis=1, keepdims=True))
    rows = has_centre[numbers, clusters]
    cells, cell = np.unique((numbers * counts.shape[1] + clusters)[rows], return_inverse=True)
    classifier = ByCentres(centres(vectors[rows], cell), cells // counts.shape[1], geometry)
    # Format 1 did not record which uses were moved, but they stand apart from their cluster.
    apart = keys[counts.argmax(axis=0)[clusters] != numbers].tolist()
    return Labeller(senses, classifier, edits, edits.answered | edits.seen.intersection(apart))


def from_teaching(keys: Keys, vectors: Floats, edits: Edits, described: Described) -> Labeller:
    """Follow the linguist's answers, definitions and examples.

    A sense that we found stands on its centre until one of its uses has been answered.
    """
    senses, anchors, answered = [], [], edits.answered
    for sense in edits.senses:
        parts = [vectors[among(keys, sense.answers - edits.excluded)]]
        parts += [described[sense.id]] if sense.id in described else []
        if sense.uses.isdisjoint(answered) and (rows := among(keys, sense.uses)).any():
            parts.append(unit_length(vectors[rows].mean(axis=0, keepdims=True)))
        if len(joined := np.vstack(parts)):
            senses.append(sense)
            anchors.append(joined)
    if not senses:
        raise UserError("None of the uses that your senses rest on is here; remove the edits.")
    numbers = np.repeat(np.arange(len(senses)), list(map(len, anchors)))
    return Labeller(senses, ByAnchors(np.vstack(anchors), numbers), edits, answered)
