"""The labels by which users name periods: ranges of years, or the values of a column."""

import csv
import io
import re
from collections.abc import Sequence

from sc_core.runtime.errors import UserError

# What a corpus is split by when that is no column.
YEARS = "years"

_YEARS = re.compile(r"(-?\d{1,4})(?:\s*[-–—]\s*(-?\d{1,4}))?")


def split_labels(text: str) -> list[str]:
    """Part labels at commas. One that holds a comma is in quotation marks."""
    rows = csv.reader([" ".join(text.split())], skipinitialspace=True)
    return [label.strip() for row in rows for label in row if label.strip()]


def join_labels(labels: Sequence[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(labels)
    return line.getvalue()


def year_range(label: str) -> tuple[int, int]:
    found = _YEARS.fullmatch(label.strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise UserError(f"{label!r} is neither a group nor a range of years such as 1790-1900.")
    return int(found[1]), int(found[2] or found[1])


def years_name(first: int, last: int) -> str:
    return f"{first}–{last}" if first < last else str(first)
