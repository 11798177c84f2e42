"""Excel and OpenDocument workbooks: every sheet that holds running text."""

import io
from collections.abc import Iterator

from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers import excel, open_document
from sc_core.corpus.readers.header import ROWS_BEFORE_HEADER, header_score, named_rows
from sc_core.corpus.readers.records import Table
from sc_core.corpus.source import Reading


def claims(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm", ".xls", ".ods")


def tables(file: File, reading: Reading) -> Iterator[Table]:
    every = sheets(file)

    def usual_names(rows: list[list[str]]) -> int:
        return max((header_score(row)[0] for row in rows[:ROWS_BEFORE_HEADER]), default=0)

    most = max(map(usual_names, every.values()), default=0)
    for title, rows in every.items():
        name = f"{file.path}, sheet {title}" if len(every) > 1 else str(file.path)
        if most and not usual_names(rows):
            reading.report.skip(name, "it has none of the other sheets' columns")
        else:
            yield Table(name, named_rows(name, rows, reading), {"sheet": title})


def sheets(file: File) -> dict[str, list[list[str]]]:
    """Read each sheet that is not empty as rows of text, by its title."""
    data = io.BytesIO(file.data()) if file.suffix == ".xls" else file.package("workbook")
    try:
        found = (open_document if file.suffix == ".ods" else excel).sheets(data)
        return {sheet.title: rows for sheet in found if (rows := sheet.rows())}
    # Each library has its own errors for a damaged file, and lets those of its parser through.
    except Exception as error:
        raise Unreadable(file.path, f"it is not a readable workbook ({error})") from error
