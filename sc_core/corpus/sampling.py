"""Drawing the uses that stand for a word, and for what is ordinary in some periods."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.index import hash_texts
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.search import needs_tags
from sc_core.corpus.units import period_numbers
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import content_uses, shared_vocabulary, usual_min_count
from sc_core.runtime.keys import cache_key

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
    problem: str

    def first(self, size: int) -> "Sample":
        """Return a smaller sample, which is as uniform as this one."""
        return replace(self, uses=tuple(uses[:size] for uses in self.uses))


@dataclass(frozen=True, eq=False)
class Sampler:
    """Samples words in some periods. No sample depends on which other words are asked for."""

    periods: tuple[Period, ...]
    min_uses: int
    max_uses: int
    seed: int
    # The words that the corpus was made for, as a benchmark was.
    targets: tuple[str, ...] = ()
    # A seed, if the documents were shuffled between the periods before a model learned them.
    learned_shuffle: int | None = None

    @cached_property
    def key(self) -> str:
        limits = (self.min_uses, self.max_uses, self.seed)
        return cache_key("sampling", self.periods, limits, self.targets, self.learned_shuffle)

    def sample(self, word: str | Query) -> Sample:
        query = Query.of(word)
        drawn = [period.sample(query, self.max_uses, self.seed) for period in self.periods]
        counts, _, uses = zip(*drawn, strict=True)
        short = [
            f"{each.distinct} in {period.name}{' without repeats' * (each.distinct < each.total)}"
            for each, period in zip(drawn, self.periods, strict=True)
            if each.distinct < self.min_uses
        ]
        problem = ""
        if short and any(needs_tags(period.corpus, query) for period in self.periods):
            problem = "This corpus has no parts of speech; ask for the word without one."
        elif short:
            problem = f"Too few uses: {' and '.join(short)}; a period needs {self.min_uses}."
        elif self.learned_shuffle is not None and self.learned_periods(uses).std() == 0:
            problem = "The shuffle left a period with none of its uses."
        return Sample(query.text, counts, uses, problem)

    def learned_periods(self, samples: tuple[Uses, ...]) -> NDArray[np.int64]:
        """Give each use the number of the period that the learned shuffle put it in."""
        shuffle = self.learned_shuffle
        return np.concatenate([period_numbers(self.periods, shuffle, uses) for uses in samples])

    def rng(self, word: str | Query, stream: int = 0) -> np.random.Generator:
        """Start random numbers that belong to this word alone."""
        return np.random.default_rng([self.seed, stream, *hash_texts([Query.of(word).key])])

    @cached_property
    def panel(self) -> list[Sample]:
        """Sample a fixed, arbitrary choice of words, which shows how much ordinary ones change."""
        words = list(self.targets)
        if len(words) < _FEWEST_TARGETS_FOR_A_PANEL:
            words = shared_vocabulary(self.periods, usual_min_count(self.periods, self.min_uses))
        samples = map(self.sample, in_panel_order(words)[:PANEL_WORDS])
        panel = [sample for sample in samples if not sample.problem]
        return [sample.first(_PANEL_USES // len(panel)) for sample in panel]

    def background(self) -> list[Uses]:
        """Sample the uses whose mean vector is the centre of these periods."""
        if len(self.panel) >= _FEWEST_WORDS_FOR_A_CENTRE:
            return [uses for sample in self.panel for uses in sample.uses]
        return [content_uses(p).sample(_BACKGROUND_USES, self.seed) for p in self.periods]


def in_panel_order(words: list[str]) -> list[str]:
    """Sort words in a fixed, arbitrary order that ignores letter case."""
    return [words[place] for place in np.argsort(hash_texts([word.lower() for word in words]))]
