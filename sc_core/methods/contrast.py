"""Two periods, with all that a method needs to score words in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sc_core.corpus.aside import Sorter, main_class
from sc_core.corpus.classes import CONTENT
from sc_core.corpus.drawing import Tagger
from sc_core.corpus.period import Period
from sc_core.corpus.phrase_choices import PhraseChoices
from sc_core.corpus.sampling import Sample, Sampler
from sc_core.corpus.units import units
from sc_core.corpus.uses import Uses
from sc_core.embed.space import SenseSpace
from sc_core.measure import shift
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.runtime.memory import Memo
from sc_core.runtime.progress import Progress

PLAIN_USES, ALL_USES = "plain", "all"
_FEWEST_OF_A_PANEL_WORD = 3


class Parameters(NamedTuple):
    """The settings that some methods read. `Settings` describes them."""

    metric: str
    covariance: str
    draws: int
    min_count: int
    solver: str
    vector_files: Sequence[str]
    uses: str
    phrase_choices: PhraseChoices


@dataclass(frozen=True, eq=False)
class Contrast:
    sampler: Sampler
    space: SenseSpace
    parameters: Parameters
    # Which random shuffle of the documents between the periods this is, if it is one.
    shuffle: int | None
    memo: Memo = field(default_factory=Memo)

    @property
    def periods(self) -> tuple[Period, ...]:
        return self.sampler.periods

    @property
    def tagger(self) -> Tagger:
        return self.sampler.tagger

    @property
    def on_all_uses(self) -> "Contrast":
        """Return the same contrast with nothing set aside."""
        return replace(self, parameters=self.parameters._replace(uses=ALL_USES))

    def read(self, samples: Sequence[Uses], progress: Progress) -> None:
        """Have the model read many samples in one go."""
        self.space.source.prepare(samples, progress)
        if self.parameters.uses != ALL_USES:
            self.tagger.prepare(samples, progress)

    def sorter(self, sample: Sample, progress: Progress) -> Sorter:
        return self.sampler.sorter(sample, self._choices_for(sample.word), progress)

    def with_choices(self, word: str) -> str:
        """Name a word together with those of the user's phrases that can change its score."""
        choices = self._choices_for(word)
        return f"{word}\n{choices}" if any(choices) else word

    def evidence(self, sample: Sample, vectors: Floats) -> Evidence:
        """Group a sample's vectors into the units of text that count as independent."""
        a, b = np.split(vectors, [len(sample.uses[0])])
        by_period = zip(self.periods, sample.uses, strict=True)
        evidence = Evidence.of(a, b, *(units(self.periods, p, u.spans[:, 0]) for p, u in by_period))
        if self.sampler.learned_shuffle is not None:
            later = np.zeros_like(evidence.later)
            later[evidence.unit] = self.sampler.learned_periods(sample.uses)
            return evidence._replace(later=later)
        if self.shuffle is None:
            return evidence
        return evidence.shuffled(self.sampler.rng(sample.word, 1 + self.shuffle))

    def typical(self, progress: Progress) -> shift.Typical:
        """Measure what ordinary words do between these periods, on the panel."""

        def measure() -> shift.Typical:
            panel = self.sampler.panel
            self.space.source.prepare([uses for word in panel for uses in word.uses], progress)
            if self.parameters.uses != ALL_USES:
                panel = self._in_main_class(panel, progress)
            vectors = (self.space.vectors(word.uses, progress) for word in panel)
            return shift.typical(list(map(self.evidence, panel, vectors)))

        return self.memo.get(("typical", self.parameters.uses), measure)

    def _in_main_class(self, panel: list[Sample], progress: Progress) -> list[Sample]:
        """Keep each word's plain uses of its commonest class, whatever the user's own phrases."""
        given = [word for word in panel if self.sampler.is_given(word.word)]
        others = [word for word in panel if not self.sampler.is_given(word.word)]
        self.tagger.prepare([uses for word in others for uses in word.uses], progress)
        kept = []
        for word in others:
            by_period = self.sampler.sorter(word, PhraseChoices(), progress).sorted
            main = main_class(by_period)
            plain = tuple(each.uses[each.plain(main)] for each in by_period)
            if main in CONTENT and min(map(len, plain)) >= _FEWEST_OF_A_PANEL_WORD:
                kept.append(replace(word, uses=plain))
        return given + kept

    def _choices_for(self, word: str) -> PhraseChoices:
        return self.parameters.phrase_choices.touching(word, self.periods)
