"""What all tables share: from rows, to records with named cells, to documents."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from sc_core.corpus.document import Document, Mark, year_in
from sc_core.corpus.files import Unreadable
from sc_core.corpus.readers.columns import Columns, Record, choose_columns, known_names
from sc_core.corpus.source import Reading, ReadingReport

ROWS_BEFORE_HEADER = 40
_RECORDS_TO_GUESS_FROM = 100
_LONGEST_METADATA = 200
_SMALL_YEAR = re.compile(r"-?\d{1,3}(\.0)?")
# Concordancers mark sentence ends and cut-off contexts.
_CONCORDANCE_MARKUP = re.compile(r"</?(s|p|g|coll|doc)\b[^>]*>|^\s*(\.\.\.|…)|(\.\.\.|…)\s*$")

Row = Sequence[str]


def cell_text(value: object) -> str:
    """Turn a cell into text, so that "null" and "NA" stay words."""
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = "\n".join(value)
    if value is None or isinstance(value, dict | list | bytes):
        return ""
    # JSON can spell half of a surrogate pair, which no later step could encode.
    return str(value).encode(errors="replace").decode().strip()


def as_record(cells: Mapping[str, object]) -> Record:
    return {name.strip().lower(): cell_text(value) for name, value in cells.items()}


def header_score(row: Row) -> tuple[int, int]:
    """Score a row: higher for a likelier header, and (0, 0) for a row of data."""
    names = [cell for cell in row if cell.strip()]
    is_data = any(
        len(n) > 60 or re.fullmatch(r"[\d\W]+|.{12,}[.?!]", n.strip()) for n in names if n != "#"
    )
    return (0, 0) if is_data and known_names(names) < 2 else (known_names(names), len(names))


def named_rows(
    name: str, rows: Iterable[Row], report: ReadingReport
) -> Iterator[tuple[str, Record]]:
    """Yield each row below the header, with its place. Titles and notes may stand above it."""
    filled = ((n, row) for n, row in enumerate(rows, 1) if any(cell.strip() for cell in row))
    top = list(islice(filled, ROWS_BEFORE_HEADER))
    if not top:
        return
    at = _header_at([row for _, row in top])
    header = [] if at is None else [cell.strip().lower() for cell in top[at][1]]
    header += [""] * (max(len(row) for _, row in top) - len(header)) if at is None else []
    names = [c if c and c not in header[:n] else f"column {n + 1}" for n, c in enumerate(header)]
    for number, _ in top[: at or 0]:
        report.skip(f"{name}, row {number}", "it stands above the header")
    for number, row in chain(top[0 if at is None else at + 1 :], filled):
        if any(cell.strip() for cell in row[len(names) :]):
            report.skip(f"{name}, row {number}", "it has more cells than the header")
        elif [cell.strip().lower() for cell in row] != header:
            yield f"{name}, row {number}", as_record(dict(zip(names, row, strict=False)))


def _header_at(top: list[Row]) -> int | None:
    scores = [header_score(row) for row in top]
    widths = sorted(sum(bool(cell.strip()) for cell in row) for row in top)
    full = [n for n, row in enumerate(top) if sum(map(bool, row)) >= widths[len(widths) // 2]]
    best = max(range(len(top)), key=scores.__getitem__)
    # A row of data may hold one usual name, such as "speech"; a header comes before the data.
    if scores[best][0] > 1 or (scores[best][0] and best <= full[0]):
        return best
    return full[0] if scores[full[0]][1] else None


def documents(
    name: str, records: Iterator[tuple[str, Record]], reading: Reading
) -> Iterator[Document]:
    """Turn records into documents, choosing the columns from the first records."""
    report = reading.report
    skipped_before = report.skipped_count
    first = list(islice(records, _RECORDS_TO_GUESS_FROM))
    if not first:
        if report.skipped_count == skipped_before:
            report.skip(name, "it has no rows")
        return
    report.columns = list(dict.fromkeys([*report.columns, *(n for _, r in first for n in r)]))
    columns = choose_columns([record for _, record in first], reading.source, name)
    report.text_column, report.date_column = " + ".join(columns.text), columns.date
    dates = [date for _, record in first if _has_digit(date := record.get(columns.date, ""))]
    unclear = [date for date in dates if _year(date) is None]
    if 2 * len(unclear) > len(dates):
        reason = f"its dates, such as {unclear[0]}, have no four-digit year"
        raise Unreadable(name, f"{reason}; write them with one, or choose none as the date column")
    for place, record in chain(first, records):
        if document := _document(place, record, columns, report):
            yield document
        else:
            report.skip(place, "it has no text")


def _document(
    place: str, record: Record, columns: Columns, report: ReadingReport
) -> Document | None:
    parts = [record.get(name, "") for name in columns.text]
    text, marks = (parts[0], ()) if len(parts) == 1 else _concordance_line(*parts)
    if not text:
        return None
    date = record.get(columns.date, "")
    if date and _year(date) is None:
        report.skip(place, f"only its date is left out, as {date[:40]} has no four-digit year")
    metadata = {
        n: v for n, v in record.items() if n not in columns.text and len(v) <= _LONGEST_METADATA
    }
    return Document(
        record.get(columns.id) or place, text, _year(date), metadata, bool(marks), marks
    )


def _concordance_line(*cells: str) -> tuple[str, tuple[Mark, ...]]:
    left, word, right = (" ".join(_CONCORDANCE_MARKUP.sub(" ", cell).split()) for cell in cells)
    if not word:
        return "", ()
    left += " " * bool(left)
    right = " " * (bool(right) and right[0] not in ".,;:!?") + right
    return left + word + right, (Mark("", len(left), len(left) + len(word)),)


def _year(date: str) -> int | None:
    # Ancient and mediaeval years are plain numbers; two digits may be a century cut off.
    if _SMALL_YEAR.fullmatch(date) and len(date.removesuffix(".0")) > 2:
        return int(float(date))
    return year_in(date)


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
