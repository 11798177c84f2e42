"""The units of text that count as independent, and shuffling them between two periods."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.period import Period
from sc_core.corpus.uses import Uses
from sc_core.runtime.memory import remembered

# Five against five can be shuffled in 126 ways, which leaves room for p < 0.05.
_FEWEST_DOCUMENTS = 5


def has_documents(periods: Sequence[Period]) -> bool:
    """Tell whether every period has enough documents to test whole ones against chance."""
    return all(period.document_count >= _FEWEST_DOCUMENTS for period in periods)


def units(
    periods: Sequence[Period], period: Period, sentences: NDArray[np.integer]
) -> NDArray[np.int64]:
    """Number each sentence's document or, where documents are too few, its stretch of text."""
    if has_documents(periods):
        return period.corpus.document_unit[period.corpus.sentence_document[sentences]]
    return period.stretches[sentences]


def sentences_by_period(
    periods: tuple[Period, ...], shuffle: int | None
) -> list[list[NDArray[np.bool_]]]:
    """Mark the distinct sentences that each of two periods gets from each true period.

    With no `shuffle` it gets its own. With that seed, it gets half the units of each.
    """
    goes_to = (0, 1) if shuffle is None else _shuffled_to_second(periods, shuffle)
    origins = list(zip(periods, goes_to, strict=True))
    return [[period.distinct_sentences & (to == n) for period, to in origins] for n in (0, 1)]


def period_numbers(
    periods: tuple[Period, ...], shuffle: int | None, uses: Uses
) -> NDArray[np.int64]:
    """Number each use's period, or the period that the shuffle with this seed puts it in."""
    found = np.zeros(len(uses), np.int64)
    for number, period in enumerate(periods):
        if period.corpus is uses.corpus:
            inside = period.documents[uses.document_numbers]
            if shuffle is None:
                found[inside] = number
            else:
                found[inside] = _shuffled_to_second(periods, shuffle)[number][uses.spans[inside, 0]]
    return found


@remembered(2)
def _shuffled_to_second(periods: tuple[Period, ...], seed: int) -> list[NDArray[np.bool_]]:
    rng, marks = np.random.default_rng(seed), []
    for period in periods:
        every = units(periods, period, np.arange(len(period.distinct_sentences)))
        present = np.unique(every[period.documents[period.corpus.sentence_document]])
        marks.append(np.isin(every, rng.permutation(present)[::2]))
    return marks
