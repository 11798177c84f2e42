"""A word's uses from all through a corpus's time, read and sorted by word class."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sc_core.corpus.aside import Sorter
from sc_core.corpus.calendar import calendar_of
from sc_core.corpus.classes import CONTENT
from sc_core.corpus.drawing import confirmed
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.search import Candidates
from sc_core.corpus.uses import Uses
from sc_core.measure.dating import Documents
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress
from sc_core.study.study import WholeCorpus

# For each of the uses that a ranking takes from one period.
_USES_A_WORD = 1.5
_ERAS = 3
# Below this share of the sample, a class may be mostly the tagger's mistakes.
_LEAST_SHARE = 0.15
_FEWEST_A_SIDE = 10


class History(NamedTuple):
    """Some uses of a word in one class. Each array has an entry for each use."""

    uses: Uses
    times: Floats
    vectors: Floats
    word_class: int | None

    @property
    def documents(self) -> Documents:
        return Documents.of(self.vectors, self.uses.document_units, self.times)

    def evidence(self, start: int, time: int, end: int) -> Evidence | None:
        """Set the uses from `start` until before `time` against those from then to `end`.

        A side of very few uses borrows its neighbours, or a few odd ones would make a large change.
        """
        inside = (self.times >= start) & (self.times <= end)
        times = np.sort(self.times[inside])
        if (fewest := min(_FEWEST_A_SIDE, len(times) // 2)) and times[fewest - 1] < times[-fewest]:
            time = int(np.clip(time, times[fewest - 1] + 1, times[-fewest]))
        a, b = inside & (self.times < time), inside & (self.times >= time)
        units = self.uses.document_units
        is_enough = min(a.sum(), b.sum()) > 1
        return (
            Evidence.of(self.vectors[a], self.vectors[b], units[a], units[b]) if is_enough else None
        )


class Histories:
    def __init__(self, study: WholeCorpus) -> None:
        self.study, self.text = study, study.periods[0]
        self.calendar = calendar_of(self.text)
        self.size = int(_USES_A_WORD * study.settings.max_uses)

    @cached_property
    def eras(self) -> tuple[Period, ...]:
        """Cut the time into a few parts, each with its own fixed phrases and usual words."""
        times = self.calendar.times
        numbers = np.digitize(times, np.linspace(*self.calendar.limits, _ERAS + 1)[1:-1])
        members = ((numbers == number) & ~np.isnan(times) for number in range(_ERAS))
        return tuple(Period("", self.text.corpus, each) for each in members if each.any())

    def sample(self, word: str, size: int = 0) -> Candidates:
        found, seed = self.text.candidates(word), self.study.settings.seed
        if self.text.corpus.marked:
            found = found.where(np.unique(found.uses.keys, return_index=True)[1])
        else:
            found = found.where(self.text.distinct_sentences[found.uses.spans[:, 0]])
        return found.where(self.calendar.even_sample(found.uses, size or self.size, seed))

    def read(self, samples: Sequence[Candidates], progress: Progress) -> None:
        self.study.contrast.read([found.uses for found in samples], progress)

    def of(self, word: str, found: Candidates, progress: Progress) -> list[History]:
        """Give the plain uses of each content class that has enough, the commonest first."""
        study, uses = self.study, confirmed(found, self.study.tagger, progress)
        if not len(uses):
            return []
        if not study.sets_aside or study.sampler.is_given(word):
            return [self._history(uses, None, progress)]
        every = self.text.candidates(word).uses.document_numbers
        parts = [(era, uses[era.documents[uses.document_numbers]]) for era in self.eras]
        parts = [(era, part) for era, part in parts if len(part)]
        tagged = [
            (part, study.tagger.classes(part, progress), int(era.documents[every].sum()))
            for era, part in parts
        ]
        choices = study.settings.phrase_choices.touching(Query.of(word).text, study.periods)
        by_era = Sorter([era for era, _ in parts], tagged, choices).sorted
        plain = {
            each: Uses(uses.corpus, np.vstack([era.uses.spans[era.plain(each)] for era in by_era]))
            for each in CONTENT
        }
        enough = [each for each in plain if len(plain[each]) >= _LEAST_SHARE * len(uses)]
        enough.sort(key=lambda each: -len(plain[each]))
        return [self._history(plain[each], each, progress) for each in enough]

    def _history(self, uses: Uses, word_class: int | None, progress: Progress) -> History:
        vectors = self.study.space.vectors([uses], progress)
        return History(uses, self.calendar.times[uses.document_numbers], vectors, word_class)
