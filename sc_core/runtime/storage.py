"""Writing files whole or not at all, and keeping caches within a size."""

import hashlib
import json
import os
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock

from sc_core.runtime.paths import cache_folder

# Of all stored records. A reader gives a default to the fields that an earlier format lacked.
# Format 3 also changed the keys of uses; see workspace/migration.
FORMAT = 3
# A cache touches a file whenever it uses it, so a newer one may be in use by any process.
_SECONDS_IN_USE = 3600


def digest(*parts: object) -> str:
    """Make a short, stable name for a combination of plain values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_record(path: Path, /, **fields: object) -> None:
    """Store something of the user's, as JSON with its format's version."""
    with replacing(path) as draft:
        draft.write_text(json.dumps({"format": FORMAT, **fields}, indent=2) + "\n")


def read_record(path: Path, *required: str) -> dict[str, Any] | None:
    """Read a stored record, or return None if it is damaged or from a later release.

    It raises no error, so that one such record does not hide the others.
    """
    with suppress(OSError, ValueError, TypeError, KeyError):
        record: dict[str, Any] = json.loads(path.read_bytes())
        if 1 <= record["format"] <= FORMAT and all(name in record for name in required):
            return record
    return None


def lock_for(thing: object) -> BaseFileLock:
    """Return the lock that threads and processes share for a thing. Its holder may nest it."""
    return FileLock(cache_folder("locks") / digest(str(thing)), is_singleton=True)


def file_stamps(files: Iterable[Path]) -> str:
    """Name the state of some files without reading them. It changes whenever one of them does."""
    stats = [(file, file.stat()) for file in files]
    return digest([(str(f), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in stats])


def size_on_disk(path: Path) -> int:
    """Count the bytes of a file, or of all the files in a folder."""
    return sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())


def prune(folder: Path, max_bytes: int) -> None:
    """Delete the least recently touched files or folders past `max_bytes`, unless in use."""
    total = 0
    # Another process may be pruning too, or hold a file open on Windows.
    with suppress(OSError):
        for entry in sorted(folder.iterdir(), key=lambda entry: -entry.stat().st_mtime):
            total += size_on_disk(entry)
            if total > max_bytes and time.time() - entry.stat().st_mtime > _SECONDS_IN_USE:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
