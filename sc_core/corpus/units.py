"""The pieces of text that count as independent, and dealing them to the periods at random."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.period import Period
from sc_core.corpus.uses import Uses
from sc_core.runtime.memory import remembered

# Five against five can be dealt in 126 ways, which leaves room for p < 0.05.
_FEWEST_DOCUMENTS = 5


def has_documents(periods: Sequence[Period]) -> bool:
    """Whether every period has enough documents to test whole documents against chance."""
    return all(period.document_count >= _FEWEST_DOCUMENTS for period in periods)


def units(
    periods: Sequence[Period], period: Period, sentences: NDArray[np.integer]
) -> NDArray[np.int64]:
    """Each sentence's document or, where documents are too few, its stretch of text."""
    if has_documents(periods):
        return period.corpus.document_unit[period.corpus.sentence_document[sentences]]
    return period.stretches[sentences]


@remembered(2)
def dealt(periods: tuple[Period, Period], seed: int) -> list[NDArray[np.bool_]]:
    """For each period, the sentences that go to the second side: those of half its units."""
    rng, later = np.random.default_rng(seed), []
    for period in periods:
        every = units(periods, period, np.arange(len(period.distinct_sentences)))
        own = np.unique(every[period.documents[period.corpus.sentence_document]])
        later.append(np.isin(every, rng.permutation(own)[::2]))
    return later


def sides(periods: tuple[Period, Period], shuffle: int | None, uses: Uses) -> NDArray[np.int64]:
    """Each use's period, 0 or 1; or the side that the deal with this seed gave it."""
    found = np.zeros(len(uses), np.int64)
    for side, period in enumerate(periods):
        if period.corpus is uses.corpus:
            own = period.documents[uses.document_numbers]
            found[own] = (
                side if shuffle is None else dealt(periods, shuffle)[side][uses.spans[own, 0]]
            )
    return found
