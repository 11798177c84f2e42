"""A period's word vectors: from the cache, from training, or from the user's file."""

import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from sc_core.corpus.language import fold
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import cache_folder, typed_path
from sc_core.runtime.progress import Progress
from sc_core.runtime.storage import prune, replacing

_MAX_CACHE_BYTES = 3_000_000_000
_MOST_WORDS_READ = 200_000
_MOST_DIMENSIONS = 2048


class WordVectors(NamedTuple):
    # In lower case, most frequent first.
    words: list[str]
    counts: NDArray[np.int64]
    vectors: Floats
    # The training's other weights, a row a word: output vectors, or variances.
    weights: Floats


def cached(
    name: str, make: Callable[[], Sequence[WordVectors]], progress: Progress
) -> list[WordVectors]:
    """Return each period's word vectors as stored under this name, and make them if need be.

    Whoever comes second waits, and then finds them made.
    """
    path, lock = cache_folder("static") / f"{name}.npz", FileLock(cache_folder("locks") / name)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            progress("Waiting for word vectors", 0, 0)
    try:
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return _load(path)
        by_period = list(make())
        prune(path.parent, _MAX_CACHE_BYTES)
        _save(by_period, path)
        return by_period
    finally:
        lock.release()


def vector_file(name: str) -> Path:
    path = typed_path(name).absolute()
    if not path.is_file():
        raise UserError(f"There is no file of word vectors at {name}.")
    return path


def read_word_vectors(path: Path, counts: dict[str, int]) -> WordVectors:
    """Read word2vec's text or binary format. Of Cell and cell, keep the first."""
    from gensim.models import KeyedVectors

    is_binary = ".bin" in (suffix.lower() for suffix in path.suffixes)
    try:
        stored = KeyedVectors.load_word2vec_format(path, binary=is_binary, limit=_MOST_WORDS_READ)
    except (ValueError, EOFError, OSError, MemoryError) as error:
        raise UserError(
            f"{path.name} is not in word2vec's {'binary' if is_binary else 'text'} format: it must "
            "be UTF-8, begin with its numbers of words and dimensions, and end in .bin if binary."
        ) from error
    if not 2 <= stored.vector_size <= _MOST_DIMENSIONS or not np.isfinite(stored.vectors).all():
        raise UserError(f"{path.name} needs 2 to {_MOST_DIMENSIONS} finite numbers for each word.")
    rows: dict[str, int] = {}
    for word, row in stored.key_to_index.items():
        # HistWords marks a word that a period lacks with a vector of zeros.
        if stored.vectors[row].any():
            rows.setdefault(fold(word), row)
    word_counts = np.array([counts.get(word, 0) for word in rows], np.int64)
    return WordVectors(list(rows), word_counts, stored.vectors[list(rows.values())], np.empty(0))


def _save(by_period: list[WordVectors], path: Path) -> None:
    arrays: dict[str, Any] = {}
    for number, vectors in enumerate(by_period):
        # As one text: an array of strings would give every word the room of the longest.
        words = np.frombuffer("\0".join(vectors.words).encode(), np.uint8)
        arrays |= {f"{n}{number}": a for n, a in (vectors._asdict() | {"words": words}).items()}
    with replacing(path) as draft:
        np.savez(draft, allow_pickle=False, **arrays)


def _load(path: Path) -> list[WordVectors]:
    with path.open("rb") as file, np.load(file) as stored:
        by_period = [[stored[f"{name}{n}"] for name in WordVectors._fields] for n in (0, 1)]
    path.touch()
    return [WordVectors(words.tobytes().decode().split("\0"), *rest) for words, *rest in by_period]
