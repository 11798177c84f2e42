"""Vectors on disk: an SQLite file for each recipe, with a row for each use."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sc_core.embed.backends.network import Vectors
from sc_core.embed.shipped import find_shipped
from sc_core.runtime.paths import cache_folder
from sc_core.runtime.storage import prune

_MAX_BYTES = 8_000_000_000
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class VectorCache:
    """A vector for each use, on disk or among those that come with the product."""

    def __init__(self, name: str) -> None:
        self.name, self._table = name, BlobTable(name)

    def has(self, keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
        found = np.zeros(len(keys), bool)
        found[[place for place, _ in self._table.select(keys, "NULL")]] = True
        found[list(find_shipped(self.name, keys))] = True
        return found

    def find(self, keys: NDArray[np.uint64]) -> dict[int, Vectors]:
        """Return the vectors that are here, by their key's place in `keys`."""
        stored = {place: np.frombuffer(blob, "<f4") for place, blob in self._table.select(keys)}
        return stored | find_shipped(self.name, keys)

    def put(self, keys: NDArray[np.uint64], vectors: NDArray[np.number]) -> None:
        self._table.put(keys, map(bytes, vectors.astype("<f4")))


class BlobTable:
    """Each write is one transaction. A damaged file is dropped, and its rows count as absent."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def _path(self) -> Path:
        # Not kept: if the home folder changed, old readers would wait for rows written elsewhere.
        return cache_folder("vectors") / f"{self._name}.sqlite"

    def put(self, keys: NDArray[np.uint64], blobs: Iterable[bytes]) -> None:
        rows = zip(keys.view(np.int64).tolist(), blobs, strict=True)
        with self._transaction() as database:
            _create(database)
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def select(self, keys: NDArray[np.uint64], column: str = "vector") -> list[tuple[int, bytes]]:
        """Return the rows that are here, each with its key's place in `keys`."""
        query = (
            f"SELECT wanted.key, {column} FROM json_each(?) AS wanted"
            " CROSS JOIN vectors ON vectors.use = wanted.value"
        )
        rows = []
        with self._transaction() as database:
            _create(database)
            rows = database.execute(query, [json.dumps(keys.view(np.int64).tolist())]).fetchall()
        return rows

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGED:
                raise OSError(f"The vector cache cannot be used: {error}") from error
            self._path.unlink(missing_ok=True)


def make_room() -> None:
    prune(cache_folder("vectors"), _MAX_BYTES)


def _create(database: sqlite3.Connection) -> None:
    # Rows are appended and only the small index is sorted, which keeps large writes cheap.
    database.execute("CREATE TABLE IF NOT EXISTS vectors (use INTEGER UNIQUE, vector BLOB)")
