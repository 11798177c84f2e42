"""JSON: an object a line, a list of objects, such a list wrapped in an object, or one object."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers.columns import text_columns
from sc_core.corpus.readers.records import Records, Table, as_record
from sc_core.corpus.source import Reading, ReadingReport

_DEEPEST_WRAPPING = 3


def claims(file: File) -> bool:
    return file.suffix in (".jsonl", ".ndjson", ".json")


def tables(file: File, reading: Reading) -> Iterator[Table]:
    yield Table(str(file.path), _records(file, reading.report))


def _records(file: File, report: ReadingReport) -> Records:
    for place, value in _values(file):
        if isinstance(value, dict):
            inner = (each for each in value.values() if isinstance(each, dict))
            nested = {name: cell for each in inner for name, cell in each.items()}
            yield f"{file.path}{place}", as_record(nested | value)
        else:
            report.skip(f"{file.path}{place}", "it is not a JSON object")


def _values(file: File) -> Iterable[tuple[str, object]]:
    lines = file.lines()
    first = next(filter(str.strip, lines), "")
    is_one_a_line = isinstance(_parse(first), dict) and any(map(str.strip, lines))
    lines.seek(0)
    whole = None if is_one_a_line else _parse(lines.read())
    if whole is None:
        if first.lstrip().startswith("[") or first.strip() == "{":
            raise Unreadable(file.path, "it is neither whole JSON nor an object on each line")
        lines.seek(0)
        return ((f", line {n}", _parse(line)) for n, line in enumerate(lines, 1) if line.strip())
    if (items := _items(whole, _DEEPEST_WRAPPING)) is None:
        return [(", line 1" * (file.suffix != ".json"), whole)]
    return ((f", item {number}", item) for number, item in enumerate(items, 1))


def _items(value: Any, depth: int) -> list[Any] | None:
    """List the documents in a value, or return None if it is itself one."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    plain = {name: each for name, each in value.items() if not isinstance(each, dict | list)}
    if not value or not depth or text_columns(dict.fromkeys(plain, ())):
        return None
    if (rows := _from_columns(value)) is not None:
        return rows
    shapes = [frozenset(each) for each in value.values() if isinstance(each, dict)]
    if len(value) == len(shapes) >= 2 * len(set(shapes)):
        return [{"id": name, **each} for name, each in value.items()]
    found = [
        ({"group": name} if len(value) > 1 else {}, items)
        for name, each in value.items()
        if (items := _items(each, depth - 1)) and all(isinstance(item, dict) for item in items)
    ]
    if not found:
        return None
    # Lists of one shape are parts of the corpus. Others are such things as its authors.
    largest = max(found, key=lambda pair: len(str(pair[1])))[1]
    if len(str(largest)) < max(map(len, as_record(value).values())):
        return None
    alike = [(name, items) for name, items in found if items[0].keys() == largest[0].keys()]
    return [(name if alike[1:] else {}) | plain | item for name, items in alike for item in items]


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """Read a table that is saved by column, as pandas and R save it."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [
            dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in value["data"]
        ]
    first, *others = columns = list(value.values())
    are_alike = all(isinstance(each, dict) and each.keys() == first.keys() for each in columns)
    if are_alike and first and all(map(str.isdigit, first)):
        return [{name: column[row] for name, column in value.items()} for row in first]
    are_lists = others and all(isinstance(c, list) and len(c) == len(first) for c in columns)
    if are_lists and not any(isinstance(cell, dict) for cell in first):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def _parse(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text.strip().removesuffix(","), strict=False)
    return None
