"""From a source's files to its documents, each with its date and its metadata."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from os.path import commonpath
from pathlib import PurePath, PurePosixPath

from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers import records
from sc_core.corpus.readers.dating import Dater
from sc_core.corpus.readers.formats import FORMATS, Format, format_of, is_about_the_corpus
from sc_core.corpus.readers.metadata import MetadataTables, without_endings
from sc_core.corpus.source import NO_COLUMN, InapplicableChoice, Reading, ReadingReport

Claimed = list[tuple[File, Format]]


def read_documents(reading: Reading) -> Iterator[Document]:
    """Yield all the source's documents, and note in the reading's report how they were read."""
    claimed, report = _claimed(reading), reading.report
    for _, format in claimed:
        report.formats[format.name] = report.formats.get(format.name, 0) + 1
    if claimed and claimed[0][1].whole_source:
        yield from _data_set(claimed, reading)
    elif claimed:
        yield from _dated_documents(claimed, reading)
    _check_choices(reading)


def _claimed(reading: Reading) -> Claimed:
    """Give each file its format, and leave out the files that are no part of the corpus."""
    every = [(file, format_of(file)) for file in reading.files]
    if data_set := [(file, format) for file, format in every if format and format.whole_source]:
        return data_set
    by_text: dict[PurePosixPath, File] = {}
    texts = [(file, format) for file, format in every if format and not format.tables]
    for file, _ in sorted(texts, key=lambda pair: FORMATS.index(pair[1])):
        by_text.setdefault(without_endings(file.path), file)
    claimed = []
    for file, found in every:
        twin = by_text.get(without_endings(file.path), file)
        if found is None:
            reading.report.skip(file.path, "it is in no format that can be read")
        elif is_about_the_corpus(file):
            reading.report.skip(file.path, "it is about the corpus, and no part of it")
        elif not found.tables and twin is not file:
            reading.report.skip(file.path, f"{twin.path.name} is taken to be the same text")
        else:
            claimed.append((file, found))
    return claimed


def _data_set(claimed: Claimed, reading: Reading) -> Iterator[Document]:
    chosen, origins = reading.source.date_column.lower(), reading.report.date_origins
    for file, format in claimed:
        for document in format.read(file, reading):
            if document.year is not None and chosen != NO_COLUMN:
                origins["the column date"] = origins.get("the column date", 0) + 1
            yield replace(document, year=None) if chosen == NO_COLUMN else document
    if chosen not in ("", NO_COLUMN) and not (chosen == "date" and origins):
        raise InapplicableChoice("date_column", f"A {claimed[0][1].name} set has no {chosen}.")


def _dated_documents(claimed: Claimed, reading: Reading) -> Iterator[Document]:
    metadata = MetadataTables(claimed, reading)
    texts = [(file, format) for file, format in claimed if not metadata.holds(file)]
    paths = [file.path for file, _ in texts or claimed]
    dater = Dater(reading, {path: metadata.year_for(path) for path in paths})
    # The groups are the folders at the first level where the paths part.
    level = len(PurePath(commonpath([path.parent for path in paths])).parts)

    def described(files: Iterable[tuple[File, Format]]) -> Iterator[Document]:
        for file, format in files:
            names = _from_path(file, level)
            for document in _read(file, format, reading):
                row, its_date = metadata.row_for(document, file)
                about = {**names, **document.metadata, **row}
                year = dater.year(document, about, its_date, file.path)
                yield replace(document, year=year, metadata=about)

    yield from described(texts)
    yield from described(metadata.finish())
    dater.finish()


def _read(file: File, format: Format, reading: Reading) -> Iterator[Document]:
    with _skipping(reading.report):
        documents, skipped = format.read(file, reading), reading.report.skipped_count
        if first := next(documents, None):
            yield from chain([first], documents)
        elif (
            format.always_has_text and not format.tables and skipped == reading.report.skipped_count
        ):
            reading.report.skip_empty(file.path, "it has no words")
        for table in format.tables(file, reading) if format.tables else ():
            with _skipping(reading.report):
                yield from records.documents(table, reading)


@contextmanager
def _skipping(report: ReadingReport) -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        report.skip(problem.place, problem.reason)


def _from_path(file: File, level: int) -> dict[str, str]:
    names = {"file": file.path.stem, "file prefix": file.path.stem.replace("-", "_").split("_")[0]}
    return names | dict(zip(("folder", "subfolder"), file.path.parent.parts[level:], strict=False))


def _check_choices(reading: Reading) -> None:
    source, report = reading.source, reading.report
    name, formats = PurePath(source.path).name, ", ".join(report.formats)
    has_tables = any(each.tables for each in FORMATS if each.name in report.formats)
    if source.text_column and formats and not has_tables:
        message = f"{name} has no column {source.text_column}, since it is no table but {formats}."
        raise InapplicableChoice("text_column", message)
    if source.header_row and formats and not report.header_row:
        raise InapplicableChoice("header_row", f"{name} has no header row, since it is {formats}.")
