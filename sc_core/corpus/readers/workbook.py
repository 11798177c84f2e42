"""Excel and OpenDocument workbooks: every sheet that holds running text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers import open_document
from sc_core.corpus.readers.header import ROWS_BEFORE_HEADER, header_score, named_rows
from sc_core.corpus.readers.records import Table, cell_text
from sc_core.corpus.readers.sheet import Sheet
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
        if file.suffix == ".ods":
            found = open_document.sheets(data)
        else:
            found = _by_openpyxl(data) if _is_usual_xlsx(data) else _by_calamine(data)
        return {sheet.title: rows for sheet in found if (rows := sheet.rows())}
    # Each library has its own errors for a damaged file, and lets those of its parser through.
    except Exception as error:
        raise Unreadable(file.path, f"it is not a readable workbook ({error})") from error


def _is_usual_xlsx(data: IO[bytes]) -> bool:
    """Tell it from the old binary format and from Strict Open XML, which openpyxl cannot read."""
    if not zipfile.is_zipfile(data):
        return False
    return b"purl.oclc.org/ooxml" not in zipfile.ZipFile(data).read("_rels/.rels")


def _by_openpyxl(data: IO[bytes]) -> Iterator[Sheet]:
    """Unlike calamine, it reads dates before 1900, and needs no room for empty cells."""
    import openpyxl
    from lxml import etree
    from openpyxl.cell.cell import ERROR_CODES
    from openpyxl.utils import range_boundaries
    from openpyxl.utils.escape import unescape

    def text(value: Any) -> str:
        return "" if value is None or value in ERROR_CODES else unescape(cell_text(value))

    warnings.filterwarnings("ignore", module="openpyxl")
    for cells in openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets:
        sheet = Sheet(cells.title)
        cells.reset_dimensions()
        for number, row in enumerate(cells.values):
            if row:
                sheet.add(number, list(map(text, row)))
        # When it streams, openpyxl does not offer the merged cells.
        tags = ("{*}mergeCell", "{*}row")
        for _, found in etree.iterparse(cells._get_source(), tag=tags, resolve_entities=False):
            if area := found.get("ref"):
                column, first, _, last = range_boundaries(area)
                sheet.merged.append((column - 1, first - 1, last - 1))
            found.clear()
        yield sheet


def _by_calamine(data: IO[bytes]) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    data.seek(0)
    book = CalamineWorkbook.from_filelike(data)
    for title in book.sheet_names:
        cells, sheet = book.get_sheet_by_name(title, load_merged_cells=True), Sheet(title)
        for number, row in enumerate(cells.to_python(skip_empty_area=False)):
            if row.count("") < len(row):
                sheet.add(number, list(map(cell_text, row)))
        sheet.merged = [(left, top, last) for (top, left), (last, _) in cells.merged_cell_ranges]
        yield sheet
