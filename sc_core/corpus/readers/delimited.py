"""CSV and TSV, and the concordances that Sketch Engine and AntConc save as such."""

import csv
import io
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from sc_core.corpus.files import MAX_FILE_BYTES, File, Unreadable
from sc_core.corpus.readers.columns import concordance_columns, unnamed_concordance
from sc_core.corpus.readers.header import ROWS_BEFORE_HEADER, header_score, named_rows
from sc_core.corpus.readers.records import Table
from sc_core.corpus.source import Reading

_SEPARATORS = "\t;,|"

# One cell may hold a whole novel.
csv.field_size_limit(MAX_FILE_BYTES)


def claims(file: File) -> bool:
    if file.suffix != ".txt":
        return file.suffix in (".csv", ".tsv", ".tab")
    head = file.head
    if "right" in head[:2000].lower():
        rows = (row for s in "\t," if s in head for row in _top(io.StringIO(head), s))
        if any(map(concordance_columns, rows)):
            return True
    return any(_has_columns(file.first_lines, each) for each in "\t;," if each in head[:500])


def _has_columns(lines: list[str], separator: str) -> bool:
    """Tell whether nearly all lines are rows of a table with usual names, or of a concordance."""
    # Prose has commas too, but no column of files' names.
    if separator != "\t" and ".txt" not in "".join(lines[-1:]).lower():
        return False
    rows = [line.split("\t") for line in lines] if separator == "\t" else _top(lines, separator)
    split = [row for row in rows if len(row) > 1 and any(cell.strip() for cell in row[:-1])]
    # A few titles may stand above them.
    if len(split) < max(0.8 * len(rows) - 3, min(2, len(rows)), 1) or split[-1] is not rows[-1]:
        return False
    guessed = unnamed_concordance([row for row in split if len(row) == len(split[-1])])
    if separator != "\t":
        return len(guessed) == 4
    return bool(guessed) or any(_usual_names(row) > 1 for row in split[:5])


def tables(file: File, reading: Reading) -> Iterator[Table]:
    yield Table(str(file.path), named_rows(str(file.path), rows(file), reading))


def _usual_names(row: Sequence[str]) -> int:
    return header_score(row)[0]


def rows(
    file: File, known_names: Callable[[Sequence[str]], int] = _usual_names
) -> Iterable[list[str]]:
    """Split rows at the separator that gives the likeliest header, then the most even rows."""
    lines = file.lines()

    def fit(separator: str) -> tuple[int, int]:
        lines.seek(0)
        top = [row for row in _top(lines, separator) if row]
        width, count = (Counter(map(len, top)).most_common(1) or [(1, 0)])[0]
        names = max(map(known_names, top), default=0)
        return names, count if width > 1 and 2 * count > len(top) else 0

    separator = max(_SEPARATORS, key=fit)
    lines.seek(0)
    checked = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    quote: str | None = '"'
    try:
        # Read once to the end: a stray quotation mark would silently swallow the rows after it.
        deque(checked, maxlen=0)
    except csv.Error as error:
        if separator != "\t":
            place = f"{file.path}, line {checked.line_num}"
            raise Unreadable(place, "a quotation mark is not closed or not doubled") from error
        # Tab-separated files often have no quoting at all.
        quote = None
    lines.seek(0)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, quotechar=quote)


def _top(lines: Iterable[str], separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return list(islice(reader, ROWS_BEFORE_HEADER))
    return []
