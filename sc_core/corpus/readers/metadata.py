"""Tables that describe a source's texts, joined to them by file name or by id."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePosixPath

from sc_core.corpus.dates import date_speller, year_of
from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.language import fold
from sc_core.corpus.readers import columns
from sc_core.corpus.readers.formats import Format
from sc_core.corpus.readers.records import LONGEST_METADATA, Table, first_records
from sc_core.corpus.source import Reading, ReadingReport

_ENDINGS = re.compile(
    r"(\.(txt|text|md|xml|tei|ana|vrt|vert|conllu?|psd|pos|x?html?|docx?|epub|pdf|json|[ct]sv|gz))+$",
    re.I,
)
_KEY_NAME = re.compile(r"(^|text|doc|document|xml|speech|[\W_])id$|^(doc|document)$")
_FILE_NAME = re.compile(r"file|path|datei|fichier")
_TABLE_NAME = re.compile(r"meta|sources|catalog|index|manifest", re.I)


def without_endings(path: PurePosixPath) -> PurePosixPath:
    return path.with_name(_ENDINGS.sub("", path.name) or path.name)


def _keys(name: str) -> list[str]:
    """Spell a name or a path as it is matched: whole, and then without each folder in turn."""
    parts = _ENDINGS.sub("", fold(name).strip().lstrip("#@")).replace("\\", "/").split("/")
    # Spreadsheets drop the zeros of 007.
    parts[-1] = parts[-1].lstrip("0") or "0" if parts[-1].isdigit() else parts[-1]
    return ["/".join(parts[n:]) for n in range(len(parts))]


@dataclass(eq=False)
class _Described:
    """One table, with its rows as tuples, since there may be one for each of a million speeches."""

    file: File
    name: str
    names: list[str]
    date_column: str
    # Whether it describes texts even if none of them is here.
    is_plainly_metadata: bool
    rows: list[tuple[str, ...]] = field(default_factory=list)
    matched: set[int] = field(default_factory=set)
    key_column: str = ""


class MetadataTables:
    def __init__(self, claimed: Sequence[tuple[File, Format]], reading: Reading) -> None:
        self._report, self._formats = reading.report, dict(claimed)
        self._tables: dict[File, list[_Described]] = defaultdict(list)
        self._rows: dict[str, list[tuple[_Described, int, str]]] = defaultdict(list)
        self._without_row: list[str] = []
        self._file_keys = Counter(key for file, _ in claimed for key in _keys(str(file.path)))
        self._text_files = {str(without_endings(f.path)) for f, its in claimed if not its.tables}
        # Its faults are reported if it is read for its texts.
        trial = replace(reading, report=ReadingReport())
        for file, format in claimed if len(claimed) > 1 else ():
            with suppress(Unreadable):
                for table in format.tables(file, trial) if format.tables else ():
                    self._add(file, table, reading.source.text_column)
        if self._tables:
            self._report.header_row = trial.report.header_row

    def holds(self, file: File) -> bool:
        return file in self._tables

    def row_for(self, document: Document, file: File) -> tuple[dict[str, str], str]:
        """Return what the tables say about a document, and which of it is the date."""
        if not self._tables:
            return {}, ""
        found: dict[_Described, int] = {}
        own_id = columns.named(list(document.metadata), ("id", "textid", "file", "filename"))
        for name in filter(None, (document.metadata.get(own_id), document.id, str(file.path))):
            for key in _keys(name):
                matches = self._rows.get(key, [])
                for table, number, column in matches:
                    # Of two rows with one name, neither can be trusted.
                    same = {table.rows[n] for each, n, _ in matches if each is table}
                    if len(same) == 1 and found.setdefault(table, number) == number:
                        table.matched.add(number)
                        table.key_column = table.key_column or column
        if not found and not document.continues and document.has_words:
            self._without_row.append(document.id)
        row: dict[str, str] = {}
        for table, number in reversed(found.items()):
            row |= {n: v for n, v in zip(table.names, table.rows[number], strict=True) if v}
        return row, next((table.date_column for table in found if table.date_column), "")

    def year_for(self, path: PurePosixPath) -> int | None:
        """Return the year that a table gives to a whole file."""
        for table, number, _ in self._rows.get(_keys(str(path))[-1], ()):
            if table.date_column:
                return year_of(table.rows[number][table.names.index(table.date_column)])
        return None

    def finish(self) -> Iterator[tuple[File, Format]]:
        """Report what did not match, and list the files that turn out to describe nothing."""
        report, unused = self._report, []
        joined = [table for table in chain(*self._tables.values()) if table.matched]
        for table in joined:
            report.column_origins |= dict.fromkeys(table.names, table.name)
            at = table.names.index(table.key_column)
            used = {table.rows[number] for number in table.matched}
            for row in (row for row in table.rows if row not in used):
                reason = "no text has this name, or another row has it too"
                report.skip(f"{table.name}, {row[at] or 'a row with no name'}", reason)
        for name in self._without_row if joined else ():
            report.doubt("No row of the metadata describes {}.", name)
            report.skip(name, "only its metadata is missing, as no row of the table names it")
        for file, tables in self._tables.items():
            if any(table.matched for table in tables):
                continue
            if any(table.is_plainly_metadata for table in tables):
                report.skip(file.path, "it describes texts, but none of its rows names one here")
                report.doubt("{} was not joined, since it names no text here.", file.path)
            else:
                unused.append((file, self._formats[file]))
        self._tables.clear()
        return iter(unused)

    def _add(self, file: File, table: Table, chosen_text: str) -> None:
        first = first_records(table.records)
        if len(first) == 1 and str(without_endings(file.path)) in self._text_files:
            # Such as a.json beside a.txt.
            first = [(first[0][0], {"described file": str(file.path), **first[0][1]})]
        values = columns.values_by_column([record for _, record in first])
        if columns.named(list(values), [columns.plain_name(chosen_text)] * bool(chosen_text)):
            return
        if any(_is_running_text(values[name], 4) for name in columns.text_columns(values)):
            return
        keys, names_files = self._key_columns(file, values, len(first))
        has_text = any(_is_running_text(cells, 25) for cells in values.values())
        is_called_so = bool(_TABLE_NAME.search(file.path.name))
        if not (keys or is_called_so) or (has_text and not (names_files or is_called_so)):
            return
        date = columns.date_column({n: v for n, v in values.items() if v and n not in keys[:1]})
        date = date or columns.named(keys, ("year", "date"))
        spelled = date_speller(values.get(date, ()))
        is_plain = names_files or is_called_so or any(map(_FILE_NAME.search, keys))
        described = _Described(file, table.name, list(values), date, is_plain)
        for number, (_, record) in enumerate(chain(first, table.records)):
            cells = {**record, date: spelled(record.get(date, ""))}
            row = (cells.get(name, "") for name in described.names)
            described.rows.append(tuple(sys.intern(v) * (len(v) <= LONGEST_METADATA) for v in row))
            for column in keys:
                for key in _keys(record[column]) if record.get(column) else ():
                    self._rows[key].append((described, number, column))
        self._tables[file].append(described)

    def _key_columns(
        self, file: File, values: dict[str, list[str]], rows: int
    ) -> tuple[list[str], bool]:
        """List the columns that may name a text, and tell whether one of them names files here."""
        own = _keys(str(file.path))[-1]

        def files_named(column: str) -> int:
            keys = {_keys(cell)[-1] for cell in values[column]}
            return sum(self._file_keys[key] > (key == own) for key in keys)

        varied = [name for name, cells in values.items() if 2 * len(set(cells)) > rows]
        ids = [name for name in varied if _KEY_NAME.search(name) or _FILE_NAME.search(name)]
        best = max(varied, key=lambda name: (files_named(name), name in ids), default="")
        return ([best], True) if best and files_named(best) else (ids, False)


def _is_running_text(cells: Sequence[str], least_words: int) -> bool:
    """Tell whether most cells are sentences, or long."""
    words = [len(cell[:2000].split()) for cell in cells]
    are_texts = [
        count >= least_words
        or len(cell) > 400
        or (count > 1 and cell[-1] in ".?!")
        or cell[-1] == "。"
        for cell, count in zip(cells, words, strict=True)
    ]
    return 2 * sum(are_texts) > len(cells)
