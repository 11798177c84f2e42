"""The corpora that the user has added: a folder each, with a versioned `corpus.json`."""

import shutil
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from sc_core.corpus import catalogue
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.files import files_on_disk
from sc_core.corpus.source import Source
from sc_core.corpus.store import forget_indexes
from sc_core.errors import UserError
from sc_core.paths import typed_path
from sc_core.storage import read_record, replacing, write_record

_RECORD, _DRAFT = "corpus.json", "draft.json"
_SECONDS_A_DRAFT_IS_KEPT = 7 * 24 * 3600


@dataclass(frozen=True)
class Entry:
    title: str
    source: Source
    # The column to compare by unless another is chosen.
    group_column: str = ""
    note: str = ""
    # None for a built-in corpus or a benchmark.
    folder: Path | None = None


@dataclass(frozen=True)
class Library:
    """A draft is a corpus that is being previewed: stored, but not yet on offer."""

    workspace: Path

    def entries(self) -> dict[str, Entry]:
        """Every corpus on offer, by the name that URLs use."""
        found = {name: Entry(c.title, Source(name), note=c.note) for name, c in BUILTIN.items()}
        for name, benchmark in catalogue.CATALOGUE.items():
            if path := catalogue.locate(name):
                found[name] = Entry(benchmark.title, Source(str(path)), note=benchmark.credit)
        return found | self._stored(_RECORD)

    def drafts(self) -> dict[str, Entry]:
        saved = self._stored(_RECORD)
        return {name: entry for name, entry in self._stored(_DRAFT).items() if name not in saved}

    def draft_path(self, path: str) -> str:
        """Refer to files where they are, and return the draft's name."""
        # File managers copy paths with quotes around them.
        source = typed_path(path.strip().strip("\"'")).absolute()
        files_on_disk(source)
        return self._draft(source.name, str(source), {})

    def draft_uploads(self, uploads: Sequence[tuple[str, bytes]]) -> str:
        """Keep a copy of these named files, and return the draft's name."""
        files = {PureWindowsPath(name).name.lstrip(".") or "upload": data for name, data in uploads}
        if len(files) < len(uploads):
            raise UserError("Two of these files have the same name; rename one, or upload a zip.")
        first = next(iter(files))
        return self._draft(first, f"files/{first}" if len(files) == 1 else "files", files)

    def save(self, entry: Entry) -> None:
        """Add a draft to the library, or change a corpus's title or how it is read."""
        assert entry.folder
        title = " ".join(entry.title.split())
        if not title or title in {
            e.title for e in self.entries().values() if e.folder != entry.folder
        }:
            raise UserError("Give this corpus a name that no other has.")
        _write(replace(entry, title=title), _RECORD)
        (entry.folder / _DRAFT).unlink(missing_ok=True)

    def remove(self, entry: Entry) -> None:
        """Forget a corpus. Uploaded copies go with it; files added by path are never touched."""
        assert entry.folder
        forget_indexes(entry.source.path)
        shutil.rmtree(entry.folder)

    def _draft(self, title: str, path: str, files: dict[str, bytes]) -> str:
        for old in self.drafts().values():
            if old.folder and time.time() - old.folder.stat().st_mtime > _SECONDS_A_DRAFT_IS_KEPT:
                self.remove(old)
        folder = self.workspace / "corpora" / uuid.uuid4().hex[:8]
        try:
            for name, data in files.items():
                with replacing(folder / "files" / name) as copy:
                    copy.write_bytes(data)
            _write(Entry(title, Source(str(folder / path)), folder=folder), _DRAFT)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return folder.name

    def _stored(self, file_name: str) -> dict[str, Entry]:
        found = {}
        for file in (self.workspace / "corpora").glob(f"*/{file_name}"):
            if record := read_record(file, "title", "path"):
                source = Source(*(record.get(name, "") for name in Source._fields))
                source = source._replace(path=str(file.parent / source.path))
                group = record.get("group_column", "")
                found[file.parent.name] = Entry(record["title"], source, group, folder=file.parent)
        return dict(sorted(found.items(), key=lambda item: item[1].title.lower()))


def _write(entry: Entry, file_name: str) -> None:
    assert entry.folder
    path = Path(entry.source.path)
    # Uploads are named from their own folder, so that a workspace can be moved.
    stored = (
        path.relative_to(entry.folder).as_posix()
        if path.is_relative_to(entry.folder)
        else str(path)
    )
    source = entry.source._replace(path=stored)._asdict()
    write_record(
        entry.folder / file_name, title=entry.title, group_column=entry.group_column, **source
    )
