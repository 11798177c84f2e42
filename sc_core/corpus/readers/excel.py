"""The sheets of Excel's three formats, each read by the library that reads all of it."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from sc_core.corpus.readers.records import cell_text
from sc_core.corpus.readers.sheet import Sheet


def sheets(data: IO[bytes]) -> Iterator[Sheet]:
    if not zipfile.is_zipfile(data):
        return _binary(data)
    is_strict = b"purl.oclc.org/ooxml" in zipfile.ZipFile(data).read("_rels/.rels")
    return _strict(data) if is_strict else _usual(data)


def _usual(data: IO[bytes]) -> Iterator[Sheet]:
    """Unlike calamine, openpyxl reads dates before 1900, and needs no room for empty cells."""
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


def _strict(data: IO[bytes]) -> Iterator[Sheet]:
    """Read Strict Open XML, which openpyxl cannot."""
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


def _binary(data: IO[bytes]) -> Iterator[Sheet]:
    import xlrd
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return cell_text(from_excel(cell.value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH))
        is_truth = cell.ctype == xlrd.XL_CELL_BOOLEAN
        return (
            ""
            if cell.ctype == xlrd.XL_CELL_ERROR
            else cell_text(bool(cell.value) if is_truth else cell.value)
        )

    data.seek(0)
    # It would print its warnings among the results.
    book = xlrd.open_workbook(
        file_contents=data.read(), logfile=io.StringIO(), formatting_info=True, ragged_rows=True
    )
    for cells in book.sheets():
        sheet = Sheet(
            cells.name, [(left, top, end - 1) for top, end, left, _ in cells.merged_cells]
        )
        for number, row in enumerate(cells.get_rows()):
            sheet.add(number, list(map(text, row)))
        yield sheet
