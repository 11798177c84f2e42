"""JSON Lines, an object a line, or one JSON array of objects."""

import json
from collections.abc import Iterator
from contextlib import suppress

from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers import records
from sc_core.corpus.readers.columns import Record
from sc_core.corpus.source import Reading, ReadingReport


def claims(file: File) -> bool:
    return file.suffix in (".jsonl", ".ndjson", ".json")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return records.documents(str(file.path), _records(file, reading.report), reading)


def _records(file: File, report: ReadingReport) -> Iterator[tuple[str, Record]]:
    if file.head.lstrip().startswith("["):
        items = _parse(file.text())
        if not isinstance(items, list):
            raise Unreadable(file.path, "it is neither a JSON array nor an object on each line")
        values = ((f"item {number}", item) for number, item in enumerate(items, 1))
    else:
        values = ((f"line {n}", _parse(x)) for n, x in enumerate(file.lines(), 1) if x.strip())
    for place, value in values:
        if isinstance(value, dict):
            nested = {
                n: v
                for inner in value.values()
                if isinstance(inner, dict)
                for n, v in inner.items()
            }
            yield f"{file.path}, {place}", records.as_record(nested | value)
        else:
            report.skip(f"{file.path}, {place}", "it is not a JSON object")


def _parse(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text.strip().removesuffix(","), strict=False)
    return None
