"""Giving each document its year, from a metadata table, its own fields or its file's path."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath, PurePosixPath

from sc_core.corpus.dates import year_of
from sc_core.corpus.document import PATH_COLUMNS, Document
from sc_core.corpus.readers.columns import date_columns, named, plain_name
from sc_core.corpus.readers.path_dates import PathDate, is_part, parts_with_years, path_dates
from sc_core.corpus.source import NO_COLUMN, InapplicableChoice, Reading
from sc_core.runtime.errors import UserError, listing

_MOST_CHOICES = 60

_date_columns = lru_cache(64)(date_columns)


class Dater:
    def __init__(self, reading: Reading, listed: Mapping[PurePosixPath, int | None]) -> None:
        """`listed` has every file, with the year that a metadata table gives it."""
        self._reading, self._chosen = reading, plain_name(reading.source.date_column)
        self._origins, self._fields = Counter[str](), Counter[str]()
        self._choices: dict[str, str] = {}
        self._last_path: PurePosixPath | None = None
        self._by_path = path_dates(list(listed), self._chosen)
        # Where a table contradicts the names, they cannot date the files that it lacks either.
        both = ((year, self._by_path[path].year) for path, year in listed.items())
        agree = [abs(a - b) < 10 for a, b in both if a is not None and b is not None]
        if 2 * sum(agree) < len(agree) and not self._chosen:
            self._by_path = {}
        self._is_of_paths = is_part(self._chosen)

    def year(
        self, document: Document, metadata: Mapping[str, str], joined: str, path: PurePosixPath
    ) -> int | None:
        """Date a document. `joined` is the column of `metadata` that a table dates it by."""
        if is_new_file := path is not self._last_path:
            self._last_path = path
            self._note_choices(metadata, path)
        if self._chosen == NO_COLUMN:
            return None
        field = self._field(document, metadata, joined)
        if field:
            year, origin = year_of(metadata.get(field, "")), f"the field {field}"
            self._fields[field] += 1
        elif self._chosen and not self._is_of_paths:
            return None
        else:
            year, origin, doubt = self._by_path.get(path, PathDate(None))
            if doubt and is_new_file:
                self._reading.report.doubt(doubt, path)
        if year is not None and not document.continues and document.has_words:
            self._origins[origin] += 1
        return year

    def finish(self) -> None:
        report, chosen = self._reading.report, self._reading.source.date_column
        report.date_origins, report.date_choices = dict(self._origins.most_common()), self._choices
        report.date_column = next((name for name, _ in self._fields.most_common(1)), "")
        if self._chosen not in ("", NO_COLUMN) and self._last_path and not self._origins:
            name = PurePath(self._reading.source.path).name
            problem = "no date in" if self._fields or self._is_of_paths else "no column or field"
            others = listing([each for each in self._choices if plain_name(each) != self._chosen])
            advice = f"it could be dated by {others}" if others else "nothing in it holds a date"
            message = f"{name} has {problem} {chosen}; {advice}."
            raise (
                UserError(message)
                if report.text_column
                else InapplicableChoice("date_column", message)
            )

    def _field(self, document: Document, metadata: Mapping[str, str], joined: str) -> str:
        if self._chosen:
            own = [
                name for name in metadata if name not in PATH_COLUMNS or name in document.metadata
            ]
            return named(own, [self._chosen])
        if joined and year_of(metadata.get(joined, "")) is not None:
            return joined
        # A row whose own date is blank is undated, whatever the file is called.
        if document.date_field is not None:
            return document.date_field
        likely = _date_columns(tuple(document.metadata))
        return next((name for name in likely if year_of(metadata[name]) is not None), "")

    def _note_choices(self, metadata: Mapping[str, str], path: PurePosixPath) -> None:
        fields = {n: v for n, v in metadata.items() if n not in PATH_COLUMNS and len(v) < 60}
        found = {name: value for name, value in fields.items() if (year_of(value) or 0) >= 1000}
        found |= {n: fields[n] for n in _date_columns(tuple(fields)) if year_of(fields[n])}
        found |= parts_with_years(path)
        if len(self._choices) < _MOST_CHOICES:
            self._choices |= {n: v for n, v in found.items() if n not in self._choices}
