"""Collecting, as an index is written, the metadata columns that could group its documents."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import PATH_COLUMNS
from sc_core.corpus.index import value_key
from sc_core.corpus.language import modernise

_MOST_GROUPS = 1000

_value_key = lru_cache(2**14)(value_key)


class _Column:
    """Fiction and fiction are one group. Group 0 is that of the documents with no value."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.spellings: list[Counter[str]] = []
        self.groups = array("h")

    def add(self, document: int, value: str) -> None:
        if len(self.numbers) > _MOST_GROUPS:
            return
        number = self.numbers.setdefault(_value_key(value), len(self.numbers))
        if number == len(self.spellings):
            self.spellings.append(Counter())
        self.spellings[number][value] += 1
        self.groups.extend([0] * (document - len(self.groups)) + [number + 1])


class Grouping:
    def __init__(self) -> None:
        self._columns: dict[str, _Column] = defaultdict(_Column)
        self._documents = 0

    def add(self, metadata: Mapping[str, str]) -> None:
        for name, value in metadata.items():
            if value:
                self._columns[name].add(self._documents, value)
        self._documents += 1

    def columns(self) -> list[str]:
        """List the files' own columns, and those from their paths that tell documents apart."""
        sizes = Counter({name: len(column.numbers) for name, column in self._columns.items()})
        return [
            name
            for name, size in sizes.items()
            if name not in PATH_COLUMNS
            or (size > 1 and (name != "file prefix" or size < sizes["file"]))
        ]

    def groups(self) -> tuple[dict[str, list[str]], NDArray[np.int16]]:
        """Return each column's groups in their usual spelling, and each document's group in each.

        The array has a last row of zeros, since a file with nothing in it cannot be mapped.
        """
        kept = {n: c for n, c in self._columns.items() if 1 < len(c.numbers) <= _MOST_GROUPS}
        if {"file", "file prefix"} <= set(kept) and kept["file"].numbers == kept[
            "file prefix"
        ].numbers:
            del kept["file prefix"]
        numbers = np.zeros((len(kept) + 1, self._documents), np.int16)
        for row, column in zip(numbers, kept.values(), strict=False):
            row[: len(column.groups)] = column.groups
        names = {
            name: ["", *(modernise(each.most_common(1)[0][0]) for each in column.spellings)]
            for name, column in kept.items()
        }
        return names, numbers
