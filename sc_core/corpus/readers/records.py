"""What all tables share: from records with named cells to documents."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, time
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sc_core.corpus.dates import date_speller, year_of
from sc_core.corpus.document import Document, Mark
from sc_core.corpus.files import Unreadable
from sc_core.corpus.name_dates import NameDates
from sc_core.corpus.readers.columns import Columns, Record, choose_columns
from sc_core.corpus.source import Reading, ReadingReport

LONGEST_METADATA = 200
_RECORDS_TO_GUESS_FROM = 2000
_CHARACTERS_TO_GUESS_FROM = 5_000_000
# Concordancers mark sentence ends and cut-off contexts.
_CONCORDANCE_MARKUP = re.compile(r"</?(s|p|g|coll|doc)\b[^>]*>|^\s*(\.\.\.|…)|(\.\.\.|…)\s*$")

# Each record, with its place in the file.
Records = Iterator[tuple[str, Record]]


class Table(NamedTuple):
    name: str
    records: Records
    # What holds for all its rows, such as the title of their sheet.
    metadata: Mapping[str, str] = {}


def cell_text(value: object) -> str:
    """Turn a cell into text, so that "null" and "NA" stay words."""
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = "\n".join(value)
    if value is None or isinstance(value, dict | list | bytes):
        return ""
    # JSON can spell half of a surrogate pair, which no later step could encode.
    return str(value).encode(errors="replace").decode().strip()


def as_record(cells: Mapping[str, object]) -> Record:
    return {name.strip().lower(): cell_text(value) for name, value in cells.items()}


def first_records(records: Records) -> list[tuple[str, Record]]:
    """Take as many records as guesses are made from."""
    first, size = [], 0
    for place, record in records:
        first.append((place, record))
        size += sum(map(len, record.values()))
        if len(first) == _RECORDS_TO_GUESS_FROM or size > _CHARACTERS_TO_GUESS_FROM:
            break
    return first


def documents(table: Table, reading: Reading) -> Iterator[Document]:
    """Turn records into documents, choosing the columns from the first records."""
    report = reading.report
    skipped_before = report.skipped_count
    if not (first := first_records(table.records)):
        if report.skipped_count == skipped_before:
            report.skip(table.name, "it has no rows")
        return
    sample = [record for _, record in first]
    report.columns = list(dict.fromkeys(chain(report.columns, *sample)))
    columns = choose_columns(sample, reading.source, report.text_column, table.name)
    report.text_column = " + ".join(columns.text)
    date_field, date_of = _dates(table.name, sample, columns)
    for place, record in chain(first, table.records):
        parts = [record.get(name, "") for name in columns.text]
        text, marks = (parts[0], ()) if len(parts) == 1 else _concordance_line(*parts)
        if not text:
            report.skip_empty(place, "it has no text")
            continue
        metadata = {
            n: v for n, v in record.items() if n not in columns.text and len(v) <= LONGEST_METADATA
        }
        if date_field:
            metadata[date_field] = _checked(date_of(record), place, report)
        id, about = record.get(columns.id) or place, {**table.metadata, **metadata}
        yield Document(id, text, None, about, bool(marks), marks, date_field=date_field)


def _dates(
    name: str, sample: list[Record], columns: Columns
) -> tuple[str, Callable[[Record], str]]:
    """Return the name of the rows' dates, if they have any, and how to get a row's."""
    if columns.reference:
        references = [record.get(columns.reference, "") for record in sample]
        years = lru_cache(1024)(NameDates(references).years)
        if 2 * sum(bool(years(each)) for each in references) > len(references):
            return f"year in {columns.reference}", lambda record: next(
                (str(year) for _, year in years(record.get(columns.reference, ""))), ""
            )
    dates = [
        date for record in sample if any(map(str.isdigit, date := record.get(columns.date, "")))
    ]
    spelled = date_speller(dates)
    unclear = [date for date in dates if spelled(date) and year_of(spelled(date)) is None]
    if 2 * len(unclear) > len(dates):
        reason = f"its dates, such as {unclear[0]}, have no four-digit year"
        raise Unreadable(name, f"{reason}; write them with one, or choose none as the date column")
    return columns.date, lambda record: spelled(record.get(columns.date, ""))[:LONGEST_METADATA]


def _checked(date: str, place: str, report: ReadingReport) -> str:
    if date and year_of(date) is None:
        report.skip(place, f"only its date is left out, as {date[:40]} has no four-digit year")
    return date


def _concordance_line(*cells: str) -> tuple[str, tuple[Mark, ...]]:
    left, word, right = (" ".join(_CONCORDANCE_MARKUP.sub(" ", cell).split()) for cell in cells)
    if not word:
        return "", ()
    left += " " * bool(left)
    right = " " * (bool(right) and right[0] not in ".,;:!?") + right
    return left + word + right, (Mark("", len(left), len(left) + len(word)),)
