"""The corpora that the user has added: a folder each, with a versioned `corpus.json`."""

import re
import shutil
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sc_core.corpus import catalogue
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.files import files_on_disk
from sc_core.corpus.source import Source
from sc_core.corpus.store import forget_indexes
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path
from sc_core.runtime.storage import lock_for, read_record, replacing, write_record
from sc_core.workspace.bin import Bin
from sc_core.workspace.edits import EditHistory, histories_of
from sc_core.workspace.names import free_title, upload_name

# Each file's name, and its content.
Uploads = Sequence[tuple[str, bytes]]

_RECORD, _DRAFT = "corpus.json", "draft.json"
_SECONDS_A_DRAFT_IS_KEPT = 7 * 24 * 3600


@dataclass(frozen=True)
class Entry:
    """A corpus that is on offer."""

    title: str
    source: Source
    # The column to compare by unless another is chosen.
    group_column: str = ""
    note: str = ""
    # None for a built-in corpus or a benchmark.
    folder: Path | None = None
    # What its sense edits are filed under. It stays when the files are replaced or moved.
    edits_name: str = ""

    @property
    def is_upload(self) -> bool:
        return bool(self.folder and Path(self.source.path).is_relative_to(self.folder))

    @property
    def uploaded_files(self) -> list[Path]:
        return sorted(self.folder.glob("files/[!.]*")) if self.folder else []


@dataclass(frozen=True)
class Library:
    """A draft is a corpus that is being previewed: stored, but not yet on offer."""

    workspace: Path

    def entries(self) -> dict[str, Entry]:
        """List every corpus on offer, by the name that URLs use."""
        found = {name: Entry(c.title, Source(name), note=c.note) for name, c in BUILTIN.items()}
        for name, benchmark in catalogue.CATALOGUE.items():
            if path := catalogue.locate(name):
                found[name] = Entry(benchmark.title, Source(str(path)), note=benchmark.credit)
        for name, entry in self._stored(_RECORD).items():
            title = free_title(entry.title, [other.title for other in found.values()])
            found[name] = replace(entry, title=title)
        return found

    def drafts(self) -> dict[str, Entry]:
        saved = self._stored(_RECORD)
        return {name: entry for name, entry in self._stored(_DRAFT).items() if name not in saved}

    def folder_of(self, name: str) -> Path:
        return self.workspace / "corpora" / name

    def draft_path(self, path: str) -> str:
        """Refer to files where they are, and return the draft's name."""
        place = _existing(path)
        entry = self._new_draft(place.name)
        name = self._edits_name(str(place))
        if name in self._edits_names_elsewhere(place):
            # Another corpus has moved away from here, and keeps its edits.
            name = entry.edits_name
        _write(replace(entry, source=Source(str(place)), edits_name=name), _DRAFT)
        return _folder(entry).name

    def draft_uploads(self, uploads: Uploads) -> str:
        """Keep a copy of these files, and return the draft's name."""
        entry = self._new_draft(upload_name(uploads[0][0]))
        _write_with_files(entry, _folder(entry), _DRAFT, [], uploads)
        return _folder(entry).name

    def save(self, entry: Entry) -> None:
        """Add a draft to the library, or change a corpus's title or how it is read."""
        title = " ".join(entry.title.split())
        with lock_for(self.workspace):
            self._current(entry)
            others = {e.title for e in self.entries().values() if e.folder != entry.folder}
            if not title or title in others:
                raise UserError("Give this corpus a name that no other has.")
            _write(replace(entry, title=title), _RECORD)
            (_folder(entry) / _DRAFT).unlink(missing_ok=True)

    def change_files(self, entry: Entry, uploads: Uploads, keep_others: bool) -> None:
        """Give an uploaded corpus new files. The corpus as it was goes into the bin."""
        if not uploads:
            raise UserError("Choose the files to upload.")
        with lock_for(self.workspace):
            entry = self._current(entry)
            # Two levels down, where it is not taken for a corpus before it is whole.
            staged = self.folder_of(".incoming") / uuid.uuid4().hex
            kept = entry.uploaded_files if keep_others else []
            _write_with_files(entry, staged, _RECORD, kept, uploads)
            Bin(self.workspace).put("earlier files", entry.title, [_folder(entry)])
            staged.rename(_folder(entry))

    def point_at(self, entry: Entry, path: str) -> None:
        """Read a corpus that was added by its path from its new place."""
        place = _existing(path)
        with lock_for(self.workspace):
            entry = self._current(entry)
            for other in self._at(str(place)):
                if other.edits_name != entry.edits_name:
                    raise UserError(f"“{other.title}” is read from there; remove it first.")
            _write(replace(entry, source=entry.source._replace(path=str(place))), _RECORD)
        forget_indexes(entry.source.path)

    def remove(self, entry: Entry) -> None:
        """Move a corpus into the bin. Files that were added by their path are never touched."""
        with lock_for(self.workspace):
            entry = self._current(entry)
            edits = [
                file
                for history in self.edits_going_with(entry)
                for file in (history.file, history.validation_file)
                if file.exists()
            ]
            Bin(self.workspace).put("corpus", entry.title, [_folder(entry), *edits])
        forget_indexes(entry.source.path)

    def edits_going_with(self, entry: Entry) -> list[EditHistory]:
        """List the edits that nothing could reach once this corpus is removed."""
        others = [e for e in self.entries().values() if e.folder != entry.folder]
        names = [self._edits_name(other.source.path) for other in others]
        by_path = not entry.is_upload and entry.edits_name == self._path_name(entry.source.path)
        if by_path or entry.edits_name in names:
            return []
        return histories_of(self.workspace, entry.edits_name, names)

    def edit_history(self, sources: Sequence[Source], word: str, language: str = "") -> EditHistory:
        """Open a word's edits in these corpora, which need not be in the library."""
        history = EditHistory.of(self.workspace, [self._edits_name(s.path) for s in sources], word)
        return replace(history, sources=tuple(sources), language=language)

    def _edits_name(self, path: str) -> str:
        return next((entry.edits_name for entry in self._at(path)), self._path_name(path))

    def _edits_names_elsewhere(self, place: Path) -> set[str]:
        names = {entry.edits_name for entry in self._stored(_RECORD).values()}
        return names - {entry.edits_name for entry in self._at(str(place))}

    def _at(self, path: str) -> list[Entry]:
        name, stored = self._path_name(path), self._stored(_RECORD).values()
        return [entry for entry in stored if self._path_name(entry.source.path) == name]

    def _path_name(self, source: str) -> str:
        """Name a path so that an upload keeps its name when the workspace is moved or copied."""
        if source in BUILTIN:
            return source
        path, top = typed_path(source).resolve(), self.workspace.resolve()
        return (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()

    def _current(self, entry: Entry) -> Entry:
        """Read an entry again, since another tab may have changed or removed it."""
        stored = self._stored(_DRAFT) | self._stored(_RECORD)
        if _folder(entry).name not in stored:
            raise UserError(f"“{entry.title}” has been removed already.")
        return stored[_folder(entry).name]

    def _new_draft(self, title: str) -> Entry:
        for old in self.drafts().values():
            if time.time() - _folder(old).stat().st_mtime > _SECONDS_A_DRAFT_IS_KEPT:
                self.remove(old)
        # Readable, so that a link says which corpus it lacks on another computer.
        stem = re.sub("[^a-z0-9]+", "-", Path(title).stem.lower())[:24].strip("-")
        name = f"{stem}-{uuid.uuid4().hex[:8]}".lstrip("-")
        return Entry(title, Source(""), folder=self.folder_of(name), edits_name=f"corpora/{name}")

    def _stored(self, file_name: str) -> dict[str, Entry]:
        found = {}
        for file in (self.workspace / "corpora").glob(f"*/{file_name}"):
            if record := read_record(file, "title", "path"):
                source = Source(*(record.get(name, "") for name in Source._fields))
                source = source._replace(path=str(file.parent / source.path))
                found[file.parent.name] = Entry(
                    record["title"],
                    source,
                    record.get("group_column", ""),
                    folder=file.parent,
                    # Format 1 filed edits under the corpus's path.
                    edits_name=record.get("edits_name") or self._path_name(source.path),
                )
        return dict(sorted(found.items(), key=lambda item: (item[1].title.lower(), item[0])))


def _folder(entry: Entry) -> Path:
    assert entry.folder, "built-in corpora and benchmarks are not stored"
    return entry.folder


def _existing(path: str) -> Path:
    # File managers copy paths with quotes around them.
    typed = path.strip().strip("\"'")
    if not typed:
        raise UserError("Give the path of a file or folder.")
    place = typed_path(typed).absolute()
    files_on_disk(place)
    return place


def _write_with_files(
    entry: Entry, folder: Path, file_name: str, kept: list[Path], uploads: Uploads
) -> None:
    """Fill a new folder with files and the record that names them, or leave no folder."""
    files = {upload_name(name): data for name, data in uploads}
    if len(files) < len(uploads):
        raise UserError("Two of these files have the same name; rename one, or upload a zip.")
    try:
        for old in kept:
            with replacing(folder / "files" / old.name) as copy:
                shutil.copyfile(old, copy)
        for name, data in files.items():
            with replacing(folder / "files" / name) as copy:
                copy.write_bytes(data)
        first, *others = (folder / "files").iterdir()
        source = entry.source._replace(path=str(first.parent if others else first))
        _write(replace(entry, source=source, folder=folder), file_name)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _write(entry: Entry, file_name: str) -> None:
    path = Path(entry.source.path)
    # Uploads are named from their own folder, so that a workspace can be moved.
    stored = path.relative_to(_folder(entry)).as_posix() if entry.is_upload else str(path)
    write_record(
        _folder(entry) / file_name,
        title=entry.title,
        group_column=entry.group_column,
        edits_name=entry.edits_name,
        **entry.source._replace(path=stored)._asdict(),
    )
