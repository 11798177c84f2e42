"""The sheets of an OpenDocument workbook. Calamine does not tell which of its cells are merged."""

import io
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from sc_core.corpus.readers.sheet import Sheet

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
# As in LibreOffice. A few bytes can ask for any number of repeats.
_MOST_COLUMNS, _MOST_ROWS, _MOST_CELLS = 2**14, 2**20, 20_000_000


def sheets(data: IO[bytes]) -> Iterator[Sheet]:
    from lxml import etree

    content = io.BytesIO(zipfile.ZipFile(data).read("content.xml"))
    tags = ("table-row", "table")
    sheet, number, size = Sheet(""), 0, 0
    for _, found in etree.iterparse(
        content, tag=[_TABLE + t for t in tags], resolve_entities=False
    ):
        if found.tag == _TABLE + "table":
            sheet.title = found.get(_TABLE + "name", "")
            yield sheet
            sheet, number = Sheet(""), 0
            continue
        cells, repeats = _cells(found, number, sheet), _count(found, "rows-repeated")
        size += repeats * len(cells)
        if size > _MOST_CELLS or (cells and number + repeats > _MOST_ROWS):
            raise ValueError("it has too many cells")
        for each in range(number, number + repeats) if cells else ():
            sheet.add(each, list(cells))
        number += repeats
        found.clear()


def _cells(row: Any, number: int, sheet: Sheet) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row.iterchildren("{*}*"):
        repeats = min(_count(cell, "columns-repeated"), _MOST_COLUMNS - column)
        if value := _value(cell):
            cells += [""] * (column - len(cells)) + [value] * repeats
            if (height := _count(cell, "rows-spanned")) > 1:
                sheet.merged.append((column, number, number + height - 1))
        column += repeats
    return cells


def _value(cell: Any) -> str:
    for gap in cell.iter("{*}s", "{*}tab", "{*}line-break"):
        gap.text = " "
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall("{*}p"))
    return str(cell.get(_OFFICE + "date-value") or cell.get(_OFFICE + "value") or shown.strip())


def _count(element: Any, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
