"""Finding a table's header among its first rows, and naming the cells of the rows below."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from sc_core.corpus.files import Unreadable
from sc_core.corpus.readers.columns import known_names, unnamed_concordance
from sc_core.corpus.readers.records import Records, as_record
from sc_core.corpus.source import NO_COLUMN, Reading
from sc_core.runtime.errors import UserError

ROWS_BEFORE_HEADER = 40

Row = Sequence[str]


def header_score(row: Row) -> tuple[int, int]:
    """Score a row: higher for a likelier header, and (0, 0) for a row of data."""
    names = [cell for cell in row if cell.strip()]
    is_data = any(
        len(n) > 60 or re.fullmatch(r"[\d\W]+|.{12,}[.?!]", n.strip()) for n in names if n != "#"
    )
    return (0, 0) if is_data and known_names(names) < 2 else (known_names(names), len(names))


def named_rows(name: str, rows: Iterable[Row], reading: Reading) -> Records:
    """Yield each row below the header, with its place. Titles and notes may stand above it."""
    report, chosen = reading.report, _chosen_row(reading.source.header_row)
    filled = ((n, row) for n, row in enumerate(rows, 1) if any(cell.strip() for cell in row))
    top = list(islice(filled, ROWS_BEFORE_HEADER + (chosen or 0)))
    if not top:
        return
    numbers, first_rows = zip(*top, strict=True)
    if chosen and chosen not in numbers:
        report.header_row = report.header_row or str(chosen)
        raise Unreadable(name, f"its row {chosen} is empty, and so cannot be the header")
    at = _header_at(first_rows) if chosen is None else numbers.index(chosen) if chosen else None
    report.header_row = report.header_row or (NO_COLUMN if at is None else str(numbers[at]))
    if at is None:
        guessed = _as_concordance(first_rows)
        header = [guessed.get(n, "") for n in range(max(map(len, first_rows)))]
    else:
        header = [cell.strip().lower() for cell in first_rows[at]]
    names = [c if c and c not in header[:n] else f"column {n + 1}" for n, c in enumerate(header)]
    for number in numbers[: at or 0]:
        report.skip(f"{name}, row {number}", "it stands above the header")
    for number, row in chain(top[0 if at is None else at + 1 :], filled):
        if any(cell.strip() for cell in row[len(names) :]):
            report.skip(f"{name}, row {number}", "it has more cells than the header")
        elif [cell.strip().lower() for cell in row] != header:
            yield f"{name}, row {number}", as_record(dict(zip(names, row, strict=False)))


def _as_concordance(top: Sequence[Row]) -> dict[int, str]:
    return unnamed_concordance([row for row in top if len(row) == len(top[-1])])


def _chosen_row(typed: str) -> int | None:
    """Return the row's number, 0 if there is no header, or None if it is to be guessed."""
    if not (plain := str(typed).strip().lower()):
        return None
    if plain != NO_COLUMN and not re.fullmatch("[1-9][0-9]{0,3}", plain):
        raise UserError(f"The header row must be a row's number, or none, and not {typed}.")
    return 0 if plain == NO_COLUMN else int(plain)


def _header_at(top: Sequence[Row]) -> int | None:
    scores = [header_score(row) for row in top]
    widths = [sum(bool(cell.strip()) for cell in row) for row in top]
    full = [n for n, width in enumerate(widths) if width >= sorted(widths)[len(widths) // 2]]
    # "Title: My corpus" has a usual name too, but it is a label and its value.
    rivals = [n for n, row in enumerate(top) if n in full or widths[n] > 2 or scores[n][0] > 1]
    rivals = [n for n in rivals if not (widths[n] == 2 and top[n][0].strip().endswith(":"))] or full
    first = next((n for n in full if n in rivals), full[0])
    best = max(rivals if scores[first][1] else range(len(top)), key=scores.__getitem__)
    # A row of data may hold one usual name, such as "speech"; a header comes before the data.
    if scores[best][0] > 1 or (scores[best][0] and best <= first):
        return best
    return first if scores[first][1] and "kwic" not in _as_concordance(top).values() else None
