"""Two periods, with all that a method needs to score words in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sc_core.corpus.period import Period
from sc_core.corpus.sampling import Sample, Sampler
from sc_core.corpus.units import units
from sc_core.embed.space import SenseSpace
from sc_core.measure import shift
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.runtime.memory import Memo
from sc_core.runtime.progress import Progress


class Parameters(NamedTuple):
    """The settings that some methods read. `Settings` describes them."""

    metric: str
    covariance: str
    draws: int
    min_count: int
    solver: str
    vector_files: Sequence[str]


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
            vectors = (self.space.vectors(word.uses, progress) for word in panel)
            return shift.typical(list(map(self.evidence, panel, vectors)))

        return self.memo.get("typical", measure)
