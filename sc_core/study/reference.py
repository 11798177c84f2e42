"""What is ordinary in a study's corpora. It never depends on which words were asked for."""

from functools import cached_property

import numpy as np

from sc_core.corpus.index import hash_texts
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import content_uses, shared_vocabulary, usual_min_count
from sc_core.measure import shift
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress, silent
from sc_core.study.sample import Sample
from sc_core.study.study import Study

PANEL_WORDS = 100
# Shared out among the panel's words, in each period.
_PANEL_USES = 1000
# A smaller panel's mean would sit too close to each of its own words.
_WORDS_FOR_A_CENTRE = 20
_BACKGROUND_USES = 300
# Few enough that a full covariance of a hundred uses is well estimated.
_SIBLING_DIRECTIONS = 24


def in_panel_order(words: list[str]) -> list[str]:
    return [words[place] for place in np.argsort(hash_texts([word.lower() for word in words]))]


class Reference:
    """Each part is computed, and its uses are encoded, only when a method needs it."""

    def __init__(self, study: Study, progress: Progress = silent) -> None:
        self._study, self._progress = study, progress
        self._weights = study.embedder.weights

    def shift_space(self, vectors: Floats) -> Floats:
        """Centred on the corpora, weighted by the lens or else standardised, at unit length."""
        centre, spread = self._centre_and_spread
        return unit_length(
            (vectors - centre) * (1 / spread if self._weights is None else self._weights)
        )

    def sibling_space(self, vectors: Floats) -> Floats:
        """The model's own vectors, or with a lens, its leading directions."""
        if self._weights is None:
            return vectors
        return (vectors - self._centre_and_spread[0])[:, :_SIBLING_DIRECTIONS]

    @cached_property
    def typical(self) -> shift.Typical:
        self._study.embedder.prepare(self._panel_uses, self._progress)
        panel = [self._study.evidence(sample) for sample in self._panel]
        return shift.typical([w._replace(vectors=self.shift_space(w.vectors)) for w in panel])

    @cached_property
    def _panel(self) -> list[Sample]:
        """A fixed, arbitrary choice of the corpora's words."""
        study = self._study
        threshold = usual_min_count(study.periods, study.settings.min_uses)
        has_targets = len(study.targets) >= shift.FEWEST_FOR_TYPICAL
        words = study.targets if has_targets else shared_vocabulary(study.periods, threshold)
        samples = map(study.sample, in_panel_order(words)[:PANEL_WORDS])
        panel = [sample for sample in samples if not sample.problem]
        return [sample.first(_PANEL_USES // len(panel)) for sample in panel]

    @property
    def _panel_uses(self) -> list[Uses]:
        return [uses for sample in self._panel for uses in sample.uses]

    @property
    def background(self) -> list[Uses]:
        """The uses whose mean is the corpora's centre."""
        if len(self._panel) >= _WORDS_FOR_A_CENTRE:
            return self._panel_uses
        periods, seed = self._study.periods, self._study.settings.seed
        return [content_uses(period).sample(_BACKGROUND_USES, seed) for period in periods]

    @cached_property
    def _centre_and_spread(self) -> tuple[Floats, Floats]:
        vectors = self._study.embedder.vectors(*self.background, progress=self._progress)
        return vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
