"""Giving any use its likeliest sense, and the chance of each sense."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from sc_core.measure.gaussian import Floats
from sc_core.senses.clusters import Labels

# How sharply a lead in the scores turns into a chance, and the score of fitting no sense at all.
# docs/accuracy.md says how these were chosen.
_CENTRE_SOFTNESS, _LIKE_NO_CENTRE = 0.07, 0.2
_ANCHOR_SOFTNESS, _LIKE_NO_ANCHOR = 0.12, 0.0
# Of the Gaussian process: how fast an anchor's pull fades with distance, and its noise.
_FADING, NOISE = 2.0, 0.1


class Geometry(Protocol):
    """A space whose vectors are joined from several parts."""

    def split(self, vectors: Floats) -> list[Floats]: ...


class Classifier(Protocol):
    def scores(self, vectors: Floats) -> Floats:
        """Return shape (uses, senses). A use's likeliest sense has its highest score."""

    def chances(self, vectors: Floats) -> Floats:
        """Return shape (uses, senses). What a row lacks of 1 is the chance of none of them."""


@dataclass(frozen=True)
class ByCentres:
    """For senses that were found by clustering. One that was merged has several centres."""

    centres: Floats
    senses: Labels
    geometry: Geometry

    def scores(self, vectors: Floats) -> Floats:
        return self._by_sense(vectors @ self.centres.T)

    def chances(self, vectors: Floats) -> Floats:
        """A sense is only as likely as the most doubtful part of the vectors finds it."""
        parts = zip(self.geometry.split(vectors), self.geometry.split(self.centres), strict=True)
        each = [
            _softmax(self._by_sense(uses @ centres.T), _LIKE_NO_CENTRE, _CENTRE_SOFTNESS)
            for uses, centres in parts
        ]
        return np.asarray(np.min(each, axis=0))

    def _by_sense(self, likeness: Floats) -> Floats:
        numbers = range(self.senses.max() + 1)
        return np.column_stack([likeness[:, self.senses == n].max(axis=1) for n in numbers])


@dataclass(frozen=True)
class ByAnchors:
    """For senses that the linguist has taught: Gaussian process regression on what they gave."""

    anchors: Floats
    senses: Labels

    def scores(self, vectors: Floats) -> Floats:
        return self.pulls(vectors) @ np.eye(self.senses.max() + 1)[self.senses]

    def chances(self, vectors: Floats) -> Floats:
        return _softmax(self.scores(vectors), _LIKE_NO_ANCHOR, _ANCHOR_SOFTNESS)

    def pulls(self, vectors: Floats) -> Floats:
        """Return each anchor's weight in each use's scores, shape (uses, anchors)."""
        return kernel(vectors, self.anchors) @ self._inverse

    @cached_property
    def _inverse(self) -> Floats:
        return np.linalg.inv(kernel(self.anchors, self.anchors) + NOISE * np.eye(len(self.anchors)))


def kernel(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.exp(_FADING * (a @ b.T - 1)))


def _softmax(scores: Floats, of_none: float, softness: float) -> Floats:
    odds = np.exp((scores - of_none) / softness, dtype=float)
    return np.asarray(odds / (1 + odds.sum(axis=1, keepdims=True)))
