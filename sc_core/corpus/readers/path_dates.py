"""The year that each file's name or folder gives it, decided from all the files together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from sc_core.corpus.dates import year_in
from sc_core.corpus.name_dates import NameDates, numbers_in, year_at

_FILES, _FOLDERS = "number {} in the file's name", "the folder's name"
_YEARS = re.compile(r"(\d{4})(?:('?s|er)|\s*[-–_]\s*(\d{4}))?", re.I)
_DISAGREE = "The year in the name of {} is not among its folder's years; the %s was followed."
_SEVERAL = "More than one number in {} could be its year; number %d was taken."


class PathDate(NamedTuple):
    year: int | None
    origin: str = ""
    # What the user should check, with a place for the path.
    doubt: str = ""


def is_part(plain_name: str) -> bool:
    return bool(re.fullmatch(r"folder|filenumber\d{1,2}", plain_name))


def parts_with_years(path: PurePosixPath) -> dict[str, str]:
    """Name the parts of a path that the user could choose as the date, and say what each holds."""
    parts = {
        f"file number {order}": f"{number} in {path.name}"
        for order, number in enumerate(numbers_in(path.name), 1)
        if year_at(path.name, order) is not None
    }
    return parts | ({"folder": str(path.parent)} if year_in(path.parent) else {})


def path_dates(paths: Sequence[PurePosixPath], part: str) -> dict[PurePosixPath, PathDate]:
    """Date files by the chosen part of their paths or, if `part` is none, by the likeliest."""
    if part == "folder":
        return {p: PathDate(year_in("/".join(reversed(p.parent.parts))), _FOLDERS) for p in paths}
    if is_part(part):
        order = int(numbers_in(part)[0])
        return {path: PathDate(year_at(path.name, order), _FILES.format(order)) for path in paths}
    files = NameDates(path.name for path in paths)
    folders = NameDates(name for path in paths for name in path.parent.parts)
    spans = {folder: _span(folder) for folder in {path.parent for path in paths}}
    # One year for all is more likely that of a download than that of the texts.
    are_periods = len(set(spans.values()) - {None}) > 1
    inside = defaultdict(list)
    for path in paths:
        if are_periods and (span := spans[path.parent]):
            for order, year in files.years(path.name):
                inside[order].append(year in span)
    serials = {order for order, found in inside.items() if 2 * sum(found) <= len(found)}

    def dated(path: PurePosixPath) -> PathDate:
        span, every = spans[path.parent] if are_periods else None, files.years(path.name)
        if years := [(order, year) for order, year in every if not (span and order in serials)]:
            (order, year), *others = years
            doubt = _SEVERAL % order if {other for _, other in others} - {year} else ""
            doubt = _DISAGREE % "name" if span and year not in span else doubt
            return PathDate(year, _FILES.format(order), doubt)
        of_folders = (y for name in reversed(path.parent.parts) for _, y in folders.years(name))
        is_odd = span and any((year_in(n) or span[0]) not in span for n in numbers_in(path.name))
        doubt = _DISAGREE % "folder" if is_odd else ""
        return PathDate(span[0] if span else next(of_folders, None), _FOLDERS, doubt)

    return {path: dated(path) for path in paths}


def _span(folder: PurePosixPath) -> range | None:
    """Read the years of the nearest folder that is named by a year, a decade or a range alone."""
    for name in reversed(folder.parts):
        if (found := _YEARS.fullmatch(name)) and (first := year_in(found[1])):
            length = 1 if first % 10 else 100 if first % 100 == 0 and found[2] else 10
            return range(first, max(first + 1, int(found[3]) + 1) if found[3] else first + length)
    return None
