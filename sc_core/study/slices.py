"""The stretches of time, or the groups, that a word is followed through."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sc_core.corpus.period import Period, years_name
from sc_core.runtime.errors import UserError
from sc_core.runtime.memory import remembered
from sc_core.study.study import Study

_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000)
_MOST_SLICES = 12


class Slice(NamedTuple):
    name: str
    # One for each corpus that has documents in it.
    periods: tuple[Period, ...]


def compared(study: Study, labels: Sequence[str] = ()) -> list[Slice]:
    """The study's two periods, or all those of a comparison of more."""
    periods = study.periods if len(labels) <= 2 else study.periods_named(labels)
    return [Slice(period.name, (period,)) for period in periods]


def through_time(study: Study, labels: Sequence[str] = ()) -> list[Slice]:
    """More than two groups as they are; else round spans of years, empty ones included."""
    if len(labels) > 2:
        return compared(study, labels)
    return _round_spans(study.periods)


@remembered(2)
def _round_spans(periods: tuple[Period, Period]) -> list[Slice]:
    # Two ranges of years have a story between them too.
    documents = {period.corpus: np.zeros_like(period.documents) for period in periods}
    for period in periods:
        documents[period.corpus] |= period.documents | period.is_years
    dates = np.concatenate([corpus.dates[own] for corpus, own in documents.items()])
    years = np.unique(dates[~np.isnan(dates)]).astype(int).tolist()
    if len(years) < 2:
        raise UserError("A timeline needs dated documents, or more than two groups.")
    first, last = years[0], years[-1]
    step = next(step for step in _STEPS if last // step - first // step < _MOST_SLICES)
    slices = []
    for start in range(first // step * step, last + 1, step):
        name = years_name(max(start, first), min(start + step - 1, last))
        inside = {
            c: own & (c.dates >= start) & (c.dates < start + step) for c, own in documents.items()
        }
        slices.append(
            Slice(name, tuple(Period(name, c, own) for c, own in inside.items() if own.any()))
        )
    return slices
