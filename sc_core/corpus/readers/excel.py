"""Excel and OpenDocument workbooks: every sheet that holds running text."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from sc_core.corpus.document import Document
from sc_core.corpus.files import MAX_FILE_BYTES, File, Unreadable, check_size
from sc_core.corpus.readers import records
from sc_core.corpus.source import Reading


def claims(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm", ".xls", ".ods")


def read(file: File, reading: Reading) -> Iterator[Document]:
    tables = sheets(file)

    def usual_names(rows: list[list[str]]) -> int:
        return max(
            (records.header_score(r)[0] for r in rows[: records.ROWS_BEFORE_HEADER]), default=0
        )

    most = max(map(usual_names, tables.values()), default=0)
    for title, rows in tables.items():
        name = f"{file.path}, sheet {title}" if len(tables) > 1 else str(file.path)
        try:
            if most and not usual_names(rows):
                raise Unreadable(name, "it has none of the other sheets' columns")
            named = records.named_rows(name, rows, reading.report)
            for document in records.documents(name, named, reading):
                yield replace(document, metadata={"sheet": title, **document.metadata})
        except Unreadable as problem:
            reading.report.skip(problem.place, problem.reason)


def sheets(file: File) -> dict[str, list[list[str]]]:
    """Read each sheet that is not empty as rows of text, by its title."""
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(file.data())
    try:
        if zipfile.is_zipfile(data):
            size = sum(member.file_size for member in zipfile.ZipFile(data).infolist())
            check_size(file.path.name, size, MAX_FILE_BYTES)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        cells = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
            for name in book.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Unreadable(file.path, f"it is not a readable workbook ({error})") from error
    return {
        n: [list(map(records.cell_text, row)) for row in rows] for n, rows in cells.items() if rows
    }
