"""Reading a year from a date, however that is spelled."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

_YEAR = re.compile(r"(?<![0-9])(1[0-9]{3}|20[0-9]{2})(?:(?:0[0-9]|1[0-2])[0-3][0-9])?(?![0-9])")
_WITH_THOUSANDS = re.compile(r"([12])[.,' ]([0-9]{3})")
# Two digits may be a year with its century cut off.
_EARLY_YEAR = re.compile(r"(-?\d{3})(?:\.0)?|(-?0\d{3})(?:-\d\d){0,2}")
# A month, or a day with its time, in digits alone.
_COMPACT = re.compile(r"(1[4-9]\d\d|20\d\d)(?:0[1-9]|1[0-2])(?:[0-3]\d[0-2]\d(?:[0-5]\d){0,2})?")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_SMALLEST_UNIX_TIME = 1e8
# In seconds, this is past the year 5000. A larger time counts in a finer unit.
_LARGEST_UNIX_TIME = 1e11


def year_in(text: object) -> int | None:
    """Find the first four-digit year in some text."""
    plain = unicodedata.normalize("NFKC", str(text)).strip()
    if grouped := _WITH_THOUSANDS.fullmatch(plain):
        plain = grouped[1] + grouped[2]
    found = _YEAR.search(plain)
    return int(found[1]) if found else None


@lru_cache(2**14)
def year_of(written: str) -> int | None:
    """Read the year from what is known to be a date, which may be a Unix time or before 1000."""
    if len(written) > 8:
        written = date_speller([written])(written)
    if found := _EARLY_YEAR.fullmatch(written) or _COMPACT.fullmatch(written):
        return int(found[1] or found[2])
    return year_in(written)


def date_speller(column: Sequence[str]) -> Callable[[str], str]:
    """Make a function that spells a column's Unix times as days, and leaves other dates alone.

    The largest time tells seconds from milliseconds, since near 1970 the two look alike.
    """
    times = [abs(float(value)) for value in column if _NUMBER.fullmatch(value)]
    large = sum(time >= _SMALLEST_UNIX_TIME for time in times)
    if not large or 2 * large < len(column) or all(map(_COMPACT.fullmatch, column)):
        return str
    a_second = next((n for n in (1, 1e3, 1e6) if max(times) / n < _LARGEST_UNIX_TIME), 1e9)

    def spelled(value: str) -> str:
        with suppress(ValueError, OverflowError):
            # Zero is how programs say that they know no time.
            day = date(1970, 1, 1) + timedelta(seconds=float(value) / a_second)
            return day.isoformat() if float(value) else ""
        return value

    return spelled
