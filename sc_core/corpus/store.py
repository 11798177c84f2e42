"""Opening a corpus by name or path, through a cache of indexes."""

import os
import shutil
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.files import files_on_disk, open_files
from sc_core.corpus.index import Corpus
from sc_core.corpus.indexer import write_index
from sc_core.corpus.language import language_code
from sc_core.corpus.lexicon import lexicon_key
from sc_core.corpus.readers import read_documents
from sc_core.corpus.source import (
    READING_CHOICES,
    InapplicableChoice,
    Reading,
    ReadingReport,
    Source,
)
from sc_core.runtime.keys import cache_key
from sc_core.runtime.memory import forget_everything, remembered
from sc_core.runtime.paths import cache_folder, typed_path
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import digest, file_stamps, lock_for, prune

_MAX_CACHE_BYTES = 12_000_000_000
# Names an index's source. An index without it is waiting to be deleted.
_SOURCE = "source"


def open_corpus(source: Source | str, language: str = "", progress: Progress = silent) -> Corpus:
    """Open a built-in corpus, a file, a folder or an archive, in `language` if that is given."""
    source = Source(source) if isinstance(source, str) else source
    language = language or source.language
    source = source._replace(language=language and language_code(language))
    lemmatisers = [*map(version, ("simplemma", "lemminflect", "icu4py")), lexicon_key()]
    key = cache_key("index", lemmatisers, source[1:], _place(source.path), stamp(source.path))
    folder = cache_folder("indexes") / key
    _tidy_once(folder.parent)
    # Whoever comes second waits, and then finds the index made.
    with lock_for(folder):
        with suppress(OSError, ValueError, KeyError, TypeError):
            os.utime(folder)
            return _load(folder)
        prune(folder.parent, _MAX_CACHE_BYTES)
        shutil.rmtree(folder, ignore_errors=True)
        try:
            with lock_for(folder.parent):
                folder.mkdir(exist_ok=True)
                (folder / _SOURCE).write_bytes(os.fsencode(_place(source.path)))
            # Its checksum is written last, so an index cut short is never taken for whole.
            _build(source, folder, progress)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return _load(folder)


def stamp(path: str) -> str:
    """Make a name that changes when the source's files do, without reading them."""
    if path in BUILTIN:
        return digest(path, BUILTIN[path].version())
    return file_stamps(files_on_disk(_absolute(path)))


def forget_indexes(path: str) -> None:
    """Delete the indexes of all sources at or below a path, since they hold its text."""
    for file in cache_folder("indexes").glob(f"*/{_SOURCE}"):
        with suppress(FileNotFoundError):
            if Path(os.fsdecode(file.read_bytes())).is_relative_to(_place(path)):
                file.unlink()
    delete_forgotten_indexes()


def delete_forgotten_indexes() -> list[Path]:
    """Delete the indexes that name no source, and return those that had to stay.

    Windows cannot delete a file that is mapped into memory.
    """
    with lock_for(cache_folder("indexes")):
        forgotten = [f for f in cache_folder("indexes").iterdir() if not (f / _SOURCE).exists()]
        if forgotten:
            forget_everything()
        for folder in forgotten:
            shutil.rmtree(folder, ignore_errors=True)
    return [folder for folder in forgotten if folder.exists()]


@cache
def _tidy_once(indexes: Path) -> None:
    """Delete what an earlier run could not, before this one maps anything."""
    delete_forgotten_indexes()


def _build(source: Source, folder: Path, progress: Progress) -> None:
    report = ReadingReport()
    if builtin := BUILTIN.get(source.path):
        for choice in (name for name in READING_CHOICES if getattr(source, name)):
            what = choice.replace("_", " ")
            raise InapplicableChoice(choice, f"{builtin.title} is built in, and has no {what}.")
        write_index(
            folder, builtin.title, builtin.read(), source.language or "en", report, progress
        )
        return
    path = _absolute(source.path)
    with open_files(path) as files:
        documents, size = read_documents(Reading(source, files, report)), sum(f.size for f in files)
        write_index(folder, path.name, documents, source.language, report, progress, size)


@remembered(4)
def _load(folder: Path) -> Corpus:
    return Corpus(folder)


def _place(path: str) -> str:
    return path if path in BUILTIN else str(_absolute(path))


def _absolute(path: str) -> Path:
    return typed_path(path).absolute()
