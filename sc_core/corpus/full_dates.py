"""The month and the day of each document, where its date has them."""

import re
from contextlib import suppress
from datetime import date

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.dates import date_speller
from sc_core.corpus.index import Corpus
from sc_core.runtime.errors import UserError

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})(?:[-_./](\d\d?)(?:[-_./](\d\d?))?(?!\d)|(\d\d)(\d\d)?)")
_YEAR_LAST = re.compile(r"(?<!\d)(?:(\d\d?)([-./]) ?)?(\d\d?)[-./] ?(\d{4})(?!\d)")
_DAY = re.compile(r"(?<![\d:])\d\d?(?![\d:])")
# How the months' names begin in English, German and French.
_MONTHS = (
    *("jan", "feb|fév", "mar|mär", "apr|avr", "may|mai", "jun|juin"),
    *("jul|juil", "aug|aoû", "sep", "oct|okt", "nov", "dec|dez|déc"),
)


def full_dates(corpus: Corpus) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Count each document's date in months and in days, or give NaN where it does not say."""
    column = corpus.report.date_column
    written = corpus.column(column) if column else [each.id for each in corpus.documents]
    distinct = set(zip(written, (each.year for each in corpus.documents), strict=True))
    is_day_first = _is_day_first([text for text, _ in distinct])
    counted = {pair: _counted(*pair, is_day_first) for pair in distinct}
    found = [
        counted[pair] for pair in zip(written, (d.year for d in corpus.documents), strict=True)
    ]
    months, days = np.array(found, float).T
    return months, days


def _is_day_first(texts: list[str]) -> bool:
    dates = [found for text in texts if (found := _YEAR_LAST.search(text)) and found[1]]
    if any(int(each[1]) > 12 or each[2] == "." for each in dates) or not dates:
        return True
    if any(int(each[3]) > 12 for each in dates):
        return False
    raise UserError(f"It is unclear whether {dates[0][0]} has its day first; write the year first.")


def _counted(text: str, year: int | None, is_day_first: bool) -> tuple[float, float]:
    month, day = _month_and_day(date_speller([text])(text), year, is_day_first)
    if year is None or not 1 <= month <= 12:
        return np.nan, np.nan
    with suppress(ValueError):
        return 12 * year + month - 1, date(year, month, day).toordinal()
    return 12 * year + month - 1, np.nan


def _month_and_day(text: str, year: int | None, is_day_first: bool) -> tuple[int, int]:
    for found in _YEAR_FIRST.finditer(text):
        # In a file's name, a single number after the year is more likely to count the files.
        if int(found[1]) == year and (found[3] or found[5] or found[0] == text):
            return int(found[2] or found[4]), int(found[3] or found[5] or 0)
    if (found_last := _YEAR_LAST.search(text)) and int(found_last[4]) == year:
        first, second = int(found_last[1] or 0), int(found_last[3])
        return (second, first) if is_day_first or not first else (first, second)
    named = (n for n, name in enumerate(_MONTHS, 1) if re.search(rf"\b({name})", text, re.I))
    return next(named, 0), int(day[0]) if (day := _DAY.search(text)) else 0
