"""Drawing the uses that stand for a word, and for what is ordinary in some periods."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.aside import Sorter
from sc_core.corpus.drawing import Drawn, Tagger, doubts, draw, to_read
from sc_core.corpus.index import hash_texts
from sc_core.corpus.period import Period
from sc_core.corpus.phrase_choices import PhraseChoices
from sc_core.corpus.query import Query
from sc_core.corpus.search import is_marked
from sc_core.corpus.units import period_numbers
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import content_uses, shared_vocabulary, usual_min_count
from sc_core.runtime.keys import cache_key
from sc_core.runtime.memory import Memo
from sc_core.runtime.progress import Progress, silent

PANEL_WORDS = 100
# Shared out among the panel's words, in each period.
_PANEL_USES = 1000
_FEWEST_TARGETS_FOR_A_PANEL = 5
# A smaller panel's mean would sit too close to each of its own words.
_FEWEST_WORDS_FOR_A_CENTRE = 20
_BACKGROUND_USES = 300


@dataclass(frozen=True)
class Sample:
    """The uses that stand for a word. Each tuple has an entry for each period."""

    word: str
    # All the word's uses, sampled or not.
    counts: tuple[int, ...]
    uses: tuple[Uses, ...]
    # Why the word cannot be scored, or nothing if it can.
    problem: str = ""
    # Whether a count rests on a sample of a form that the word shares with another.
    is_estimate: bool = False
    # Its uses in the period that has fewest, with a repeated sentence taken once.
    fewest: int = 0

    def first(self, size: int) -> "Sample":
        """Return a smaller sample, which is as uniform as this one."""
        return replace(self, uses=tuple(uses[:size] for uses in self.uses))


@dataclass(frozen=True, eq=False)
class Sampler:
    """Samples words in some periods. No sample depends on which other words are asked for."""

    periods: tuple[Period, ...]
    tagger: Tagger
    min_uses: int
    max_uses: int
    seed: int
    # The words that the corpus was made for, as a benchmark was.
    targets: tuple[str, ...] = ()
    # A seed, if the documents were shuffled between the periods before a model learned them.
    learned_shuffle: int | None = None
    _memo: Memo = field(default_factory=Memo, init=False, repr=False)

    @cached_property
    def key(self) -> str:
        limits = (self.min_uses, self.max_uses, self.seed)
        return cache_key(
            "sampling", self.periods, self.tagger, limits, self.targets, self.learned_shuffle
        )

    def sample(self, word: str | Query, progress: Progress = silent, size: int = 0) -> Sample:
        """Draw `size` uses a period, or the usual number. Doubtful forms are tagged for this."""
        query, size = Query.of(word), size or self.max_uses

        def make() -> Sample:
            drawn = [self.draw(period, query, size, progress) for period in self.periods]
            counts, distinct, uses, estimates = zip(*drawn, strict=True)
            problem = self._problem(drawn)
            return Sample(query.text, counts, uses, problem, any(estimates), min(distinct))

        return self._memo.get((query, size), make)

    def doubts(self, word: str | Query, size: int = 0) -> list[Uses]:
        """List for each period the places that must be tagged before the word can be sampled."""
        return [doubts(p, Query.of(word), size or self.max_uses, self.seed) for p in self.periods]

    def sorter(self, sample: Sample, choices: PhraseChoices, progress: Progress = silent) -> Sorter:
        """Tag a sample's uses, and find which of them to set aside."""
        classes = [self.tagger.classes(uses, progress) for uses in sample.uses]
        by_period = list(zip(sample.uses, classes, sample.counts, strict=True))
        return Sorter(self.periods, by_period, choices)

    def draw(
        self, period: Period, word: str | Query, size: int, progress: Progress = silent
    ) -> Drawn:
        """Count and sample a word's uses in any part of the corpora."""
        return draw(period, Query.of(word), size, self.seed, self.tagger, progress)

    def to_read(self, word: str | Query, size: int = 0) -> list[Uses]:
        """List for each period all that the model must read before the word can be scored."""
        query = Query.of(word)
        every = [to_read(p, query, size or self.max_uses, self.seed) for p in self.periods]
        is_hopeless = min(map(len, every)) < min(self.min_uses, size or self.max_uses)
        return [uses[:0] for uses in every] if is_hopeless else every

    def is_given(self, word: str | Query) -> bool:
        """Tell whether the corpora point out the word's uses, which are then taken as they are."""
        return all(is_marked(period.corpus, Query.of(word)) for period in self.periods)

    def learned_periods(self, samples: tuple[Uses, ...]) -> NDArray[np.int64]:
        """Give each use the number of the period that the learned shuffle put it in."""
        shuffle = self.learned_shuffle
        return np.concatenate([period_numbers(self.periods, shuffle, uses) for uses in samples])

    def rng(self, word: str | Query, stream: int = 0) -> np.random.Generator:
        """Start random numbers that belong to this word alone."""
        return np.random.default_rng([self.seed, stream, *hash_texts([Query.of(word).key])])

    def sure_sample(self, word: str, size: int) -> Sample:
        """Sample only the uses that need no tagger."""
        sure = [period.sure_uses(word) for period in self.periods]
        drawn = [Drawn(len(u), len(u), u.sample(size, self.seed), False) for u in sure]
        counts, _, uses, _ = zip(*drawn, strict=True)
        return Sample(word, counts, uses, self._problem(drawn))

    @cached_property
    def panel(self) -> list[Sample]:
        """Sample a fixed, arbitrary choice of words, which shows how much ordinary ones change."""
        words = list(self.targets)
        if len(words) < _FEWEST_TARGETS_FOR_A_PANEL:
            words = shared_vocabulary(self.periods, usual_min_count(self.periods, self.min_uses))
        samples = (self.sure_sample(w, self.max_uses) for w in in_panel_order(words)[:PANEL_WORDS])
        panel = [sample for sample in samples if not sample.problem]
        return [sample.first(_PANEL_USES // len(panel)) for sample in panel]

    def background(self) -> list[Uses]:
        """Sample the uses whose mean vector is the centre of these periods."""
        if len(self.panel) >= _FEWEST_WORDS_FOR_A_CENTRE:
            return [uses for sample in self.panel for uses in sample.uses]
        return [content_uses(p).sample(_BACKGROUND_USES, self.seed) for p in self.periods]

    def _problem(self, drawn: list[Drawn]) -> str:
        short = [
            f"{each.distinct} in {period.name}{' without repeats' * (each.distinct < each.total)}"
            for each, period in zip(drawn, self.periods, strict=True)
            if each.distinct < self.min_uses
        ]
        if short:
            return f"Too few uses: {' and '.join(short)}; a period needs {self.min_uses}."
        uses = tuple(each.uses for each in drawn)
        if self.learned_shuffle is not None and self.learned_periods(uses).std() == 0:
            return "The shuffle left a period with none of its uses."
        return ""


def in_panel_order(words: list[str]) -> list[str]:
    """Sort words in a fixed, arbitrary order that ignores letter case."""
    return [words[place] for place in np.argsort(hash_texts([word.lower() for word in words]))]
