"""A corpus's time: counted in years or, if it covers only a few, in months or days."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.full_dates import full_dates
from sc_core.corpus.period import Period
from sc_core.corpus.uses import Uses
from sc_core.runtime.errors import UserError
from sc_core.runtime.memory import remembered

YEAR, MONTH, DAY = "year", "month", "day"
# The round lengths that a span may have.
_STEPS = {
    YEAR: (1, 2, 5, 10, 20, 25, 50, 100, 200, 500),
    MONTH: (1, 3, 6, 12),
    DAY: (1, 2, 7, 14, 28),
}
_MOST_SPANS = 25
# A unit is given up for a finer one if the corpus covers fewer of it than this.
_FEWEST_STEPS = 12
_LEAST_SHARE_DATED = 0.9


@dataclass(frozen=True, eq=False)
class Calendar:
    unit: str
    # Each document's time as a count of units, or NaN if it has none or is not in the study.
    times: NDArray[np.float64]

    @cached_property
    def limits(self) -> tuple[int, int]:
        return int(np.nanmin(self.times)), int(np.nanmax(self.times))

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """List where each of some round spans of equal length begins, empty ones too."""
        first, last = self.limits
        fitting = (n for n in _STEPS[self.unit] if last // n - first // n < _MOST_SPANS)
        step = next(fitting, _STEPS[self.unit][-1])
        return np.arange(first // step * step, last + 1, step)

    @cached_property
    def span_names(self) -> list[str]:
        are_decades = self.unit == YEAR and set(np.diff(self.starts)) == {10}
        return [f"{self.spell(start)}{'s' * are_decades}" for start in self.starts]

    def span_of(self, times: NDArray[np.number] | float) -> NDArray[np.intp]:
        return np.asarray(np.searchsorted(self.starts, times, "right") - 1)

    def spell(self, time: float) -> str:
        if self.unit == MONTH:
            return f"{int(time) // 12}-{int(time) % 12 + 1:02}"
        return str(int(time)) if self.unit == YEAR else date.fromordinal(int(time)).isoformat()

    def year(self, time: float) -> int:
        return int(re.split(r"(?<=\d)-", self.spell(time))[0])

    def even_sample(self, uses: Uses, size: int, seed: int) -> NDArray[np.intp]:
        """Number as many dated uses from each span as from any other that has enough.

        Each span gives its first uses in the one seeded order, so words share sentences.
        """
        rows = uses.sampled_rows(len(uses), seed) if len(uses) else np.empty(0, np.intp)
        times = self.times[uses.document_numbers[rows]]
        rows, spans = rows[~np.isnan(times)], self.span_of(times[~np.isnan(times)])
        by_span = np.argsort(spans, kind="stable")
        turns = np.empty(len(rows), np.intp)
        turns[by_span] = np.arange(len(rows)) - np.searchsorted(spans[by_span], spans[by_span])
        return rows[np.argsort(turns, kind="stable")[:size]]


@remembered(4)
def calendar_of(text: Period) -> Calendar:
    years = np.where(text.documents, text.corpus.dates, np.nan)
    found = Calendar(YEAR, years)
    if not np.isnan(years).all() and np.ptp(found.limits) < _FEWEST_STEPS:
        months, days = (np.where(text.documents, each, np.nan) for each in full_dates(text.corpus))
        for unit, times in ((MONTH, months), (DAY, days)):
            is_dated = np.isfinite(times).sum() >= _LEAST_SHARE_DATED * np.isfinite(years).sum()
            if is_dated and np.ptp(found.limits) < _FEWEST_STEPS:
                found = Calendar(unit, times)
    if np.isnan(found.times).all() or not np.ptp(found.limits):
        raise UserError("A change can be dated only in documents of at least two different dates.")
    return found
