"""A reader turns files into documents. Add a format by listing its reader here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from os.path import commonpath
from pathlib import PurePath
from typing import NamedTuple

from sc_core.corpus.document import Document, year_in
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers import (
    conll,
    delimited,
    excel,
    jsonl,
    parquet,
    semeval,
    tei,
    text,
    vertical,
    wug,
)
from sc_core.corpus.source import NO_COLUMN, Reading


class Reader(NamedTuple):
    name: str
    claims: Callable[[File], bool]
    read: Callable[[File, Reading], Iterator[Document]]
    # A data set's other files (a read-me, its gold) are not corpus text.
    whole_source: bool = False


# A file goes to the first that claims it.
READERS = (
    Reader("Word Usage Graphs", wug.claims, wug.read, whole_source=True),
    Reader("SemEval-2020", semeval.claims, semeval.read, whole_source=True),
    Reader("CSV, TSV and concordances", delimited.claims, delimited.read),
    Reader("Excel", excel.claims, excel.read),
    Reader("JSON Lines", jsonl.claims, jsonl.read),
    Reader("Parquet", parquet.claims, parquet.read),
    Reader("CoNLL-U", conll.claims, conll.read),
    Reader("TEI", tei.claims, tei.read),
    Reader("vertical (VRT)", vertical.claims, vertical.read),
    Reader("plain text", text.claims, text.read),
)


def read_documents(reading: Reading) -> Iterator[Document]:
    """Yield all the source's documents, and note what is left out in the reading's report."""
    claimed = [(file, next((r for r in READERS if r.claims(file)), None)) for file in reading.files]
    if data_set := [(file, reader) for file, reader in claimed if reader and reader.whole_source]:
        for file, data_set_reader in data_set:
            yield from data_set_reader.read(file, reading)
        return
    folders = [file.path.parent for file, reader in claimed if reader]
    # The groups are the folders at the first level where the paths part.
    level = len(PurePath(commonpath(folders)).parts) if folders else 0
    source_has_dates = reading.source.date_column != NO_COLUMN
    for file, reader in claimed:
        if reader is None:
            reading.report.skip(file.path, "it is in no format that can be read")
            continue
        year, names = _from_path(file, level)
        try:
            for document in reader.read(file, reading):
                # A row whose own date is blank is undated, whatever the file is called.
                is_blank = reading.report.date_column in document.metadata
                by_name = document.year is None and not is_blank and source_has_dates
                dated = year if by_name else document.year
                yield replace(document, year=dated, metadata={**names, **document.metadata})
        except Unreadable as problem:
            reading.report.skip(problem.place, problem.reason)


def _from_path(file: File, level: int) -> tuple[int | None, dict[str, str]]:
    """Take a year and metadata from a file's path."""
    names = {"file": file.path.stem, "file prefix": file.path.stem.replace("-", "_").split("_")[0]}
    names |= dict(zip(("folder", "subfolder"), file.path.parent.parts[level:], strict=False))
    return year_in("/".join(reversed(file.path.parts))), names
