"""Which number in a set of names is the year. One name cannot tell it from a serial number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from sc_core.corpus.dates import year_in, year_of

_DIGITS = re.compile(r"\d+")
# Project Gutenberg's pg1342 is among these.
_NUMBERS_A_THING = re.compile(r"(#|№|(?<![^\W\d_])(pg|id|no\.?|(nr|line|row|hit)[\W_]?))\Z", re.I)
# Few corpora are older, so a run of numbers that starts earlier is counting something else.
_EARLIEST_USUAL_YEAR = 1450
_FEWEST_YEARS = 0.85


class _Place(NamedTuple):
    """Where a number stands in a name."""

    order: int
    among: int
    # What comes before it, with its digits masked, if other names begin so too.
    lead: str | None


def numbers_in(name: str) -> list[str]:
    return _DIGITS.findall(name)


def year_at(name: str, order: int) -> int | None:
    """Read a year from a name's first, second or later number, whatever digits follow it there."""
    number = "".join(numbers_in(name)[order - 1 : order])
    return year_in(number[:4]) or year_of(number)


class NameDates:
    def __init__(self, names: Iterable[str]) -> None:
        distinct = list(dict.fromkeys(names))
        self._leads = Counter(lead for name in distinct for lead, _ in _numbers(name))
        columns: dict[_Place, list[str]] = defaultdict(list)
        for name in distinct:
            for place, _, number in self._placed(name):
                columns[place].append(number)
        self._merits = {place: _merit(numbers) for place, numbers in columns.items()}

    def years(self, name: str) -> list[tuple[int, int]]:
        """List the order and the year of each number that may be the date, the likeliest first."""
        found = [
            ((not lead[-1:].isalpha(), merit), place.order, year)
            for place, lead, number in self._placed(name)
            if (year := _year(number))
            and (merit := self._merits.get(place))
            and not _NUMBERS_A_THING.search(lead)
        ]
        return [(order, year) for _, order, year in sorted(found, key=lambda f: f[0], reverse=True)]

    def _placed(self, name: str) -> list[tuple[_Place, str, str]]:
        numbers = _numbers(name)
        return [
            (_Place(order, len(numbers), lead if self._leads[lead] > 1 else None), lead, number)
            for order, (lead, number) in enumerate(numbers, 1)
        ]


def _numbers(name: str) -> list[tuple[str, str]]:
    return [(_DIGITS.sub("0", name[: found.start()]), found[0]) for found in _DIGITS.finditer(name)]


def _year(number: str) -> int | None:
    year = year_in(number[:8] if len(number) in (12, 14) else number)
    return year if year and year <= date.today().year else None


def _merit(numbers: Sequence[str]) -> tuple[float, ...] | None:
    """Say how much like years the numbers in one place are, or None if they are serial numbers."""
    # Files of unknown date are often named 0000.
    known = [number for number in numbers if number.strip("0")]
    years = [year for year in map(_year, known) if year]
    if not years or len(years) < _FEWEST_YEARS * len(known):
        return None
    is_run = len(set(known)) == len(known) > 1 and max(years) - min(years) < 1.5 * len(years)
    is_run = is_run and len(known[0]) == 4
    if is_run and min(years) < _EARLIEST_USUAL_YEAR:
        return None
    usual = sum(year >= _EARLIEST_USUAL_YEAR for year in years) / len(years)
    return usual, len(known[0]) > 4, not is_run, len(set(years)) > 1
