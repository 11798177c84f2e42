"""The stretches of time, or the groups, that a word is followed through."""

from typing import NamedTuple

import numpy as np

from sc_core.corpus.filters import Filter
from sc_core.corpus.labels import years_name
from sc_core.corpus.period import Period
from sc_core.runtime.errors import UserError
from sc_core.runtime.memory import remembered
from sc_core.study.study import Study

_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000)
_MOST_SPANS = 12


class Span(NamedTuple):
    """A period that may take its documents from both corpora of a study."""

    name: str
    # One for each corpus that has documents in it.
    parts: tuple[Period, ...]


def as_compared(study: Study) -> list[Span]:
    return [Span(period.name, (period,)) for period in study.periods]


def through_time(study: Study) -> list[Span]:
    """Take more than two periods as they are, or else round spans of years, empty ones too."""
    return as_compared(study) if len(study.periods) > 2 else by_years(study)


def by_years(study: Study) -> list[Span]:
    return _round_spans(study.periods, study.where)


@remembered(2)
def _round_spans(periods: tuple[Period, ...], where: Filter) -> list[Span]:
    documents = {period.corpus: where.documents(period.corpus) for period in periods}
    dates = np.concatenate([corpus.dates[marks] for corpus, marks in documents.items()])
    years = np.unique(dates[~np.isnan(dates)]).astype(int).tolist()
    if len(years) < 2:
        raise UserError(
            "This needs dated documents; a timeline can also show more than two groups."
        )
    first, last = years[0], years[-1]
    step = next(step for step in _STEPS if last // step - first // step < _MOST_SPANS)
    spans = []
    for start in range(first // step * step, last + 1, step):
        name = years_name(max(start, first), min(start + step - 1, last))
        inside = {
            corpus: marks & (corpus.dates >= start) & (corpus.dates < start + step)
            for corpus, marks in documents.items()
        }
        parts = (Period(name, corpus, marks) for corpus, marks in inside.items() if marks.any())
        spans.append(Span(name, tuple(parts)))
    return spans
