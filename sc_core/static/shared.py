"""The words that two periods' word vectors share, row by row."""

from typing import NamedTuple

import numpy as np

from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.static.word_vectors import WordVectors

# Fewer can neither anchor an alignment nor say what is usual at a frequency.
FEWEST_SHARED = 100


class SharedVectors(NamedTuple):
    # Most frequent first, by the harmonic mean of the two counts.
    words: list[str]
    a: Floats
    b: Floats
    # Uses in each period, and the same per million; shape (words, 2).
    counts: Floats
    rates: Floats

    @classmethod
    def of(cls, first: WordVectors, second: WordVectors) -> "SharedVectors":
        if first.vectors.shape[1] != second.vectors.shape[1]:
            raise UserError("The two files of word vectors must have the same dimensions.")
        place = {word: row for row, word in enumerate(second.words)}
        rows = np.array([(n, place[w]) for n, w in enumerate(first.words) if w in place], int)
        check_shared(len(rows))
        counts = np.column_stack([first.counts[rows[:, 0]], second.counts[rows[:, 1]]])
        order = np.argsort((1 / np.maximum(counts, 0.5)).sum(axis=1), kind="stable")
        rows, counts = rows[order], counts[order]
        sizes = np.maximum([first.counts.sum(), second.counts.sum()], 1)
        words = [first.words[row] for row in rows[:, 0]]
        a, b = first.vectors[rows[:, 0]], second.vectors[rows[:, 1]]
        return cls(words, a, b, counts, 1e6 * counts / sizes)

    def normalised(self) -> "SharedVectors":
        """Scale to unit length and then centre, as GeoMM's reference implementation does."""
        a, b = unit_length(self.a), unit_length(self.b)
        return self._replace(a=a - a.mean(axis=0), b=b - b.mean(axis=0))


def check_shared(count: int) -> None:
    """Refuse to go on if too few words have a vector in both periods."""
    if count < FEWEST_SHARED:
        raise UserError(
            f"Only {count} words have a vector in both periods, and this method needs "
            f"{FEWEST_SHARED}; choose the method shift."
        )
