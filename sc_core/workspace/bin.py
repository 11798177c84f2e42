"""Removed work, which can be restored for a while or erased at once."""

import shutil
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sc_core.corpus.store import forget_indexes
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import lock_for, read_record, write_record

DAYS_KEPT = 30

_RECORD = "removed.json"
_DAY = 24 * 3600


@dataclass(frozen=True)
class Removed:
    """One thing in the bin, with whatever went with it."""

    folder: Path
    # What it is, in a word or two for people: a corpus, a study, edits.
    kind: str
    title: str
    # When it was removed, in seconds since 1970.
    when: float
    # Where each of its files or folders was, from the top of the workspace.
    places: list[str]

    @property
    def days_left(self) -> float:
        return DAYS_KEPT - (time.time() - self.when) / _DAY


@dataclass(frozen=True)
class Bin:
    workspace: Path

    def put(self, kind: str, title: str, paths: Sequence[Path], copy: bool = False) -> None:
        """Move files or folders of the workspace into the bin as one thing, or copy files."""
        with lock_for(self.workspace):
            if not paths[0].exists():
                raise UserError(f"“{title}” has been removed already.")
            folder = self.workspace / "bin" / uuid.uuid4().hex
            places = [path.relative_to(self.workspace).as_posix() for path in paths]
            # The record comes first, so that nothing is ever here unlisted.
            write_record(folder / _RECORD, kind=kind, title=title, when=time.time(), places=places)
            for number, path in enumerate(paths):
                forget_indexes(str(path))
                (shutil.copyfile if copy else Path.rename)(path, folder / str(number))

    def items(self) -> list[Removed]:
        """List what can be restored, the latest first. What has had its time is erased."""
        found, fields = [], ("kind", "title", "when", "places")
        with lock_for(self.workspace):
            for file in (self.workspace / "bin").glob(f"*/{_RECORD}"):
                if record := read_record(file, *fields):
                    item = Removed(file.parent, *(record[name] for name in fields))
                    if item.days_left > 0 and self._contents(item):
                        found.append(item)
                    else:
                        shutil.rmtree(item.folder, ignore_errors=True)
        return sorted(found, key=lambda item: -item.when)

    def holding(self, path: Path) -> Removed | None:
        """Find the latest thing that was removed from this place."""
        return next((i for i in self.items() if self.workspace / i.places[0] == path), None)

    def restore(self, item: Removed) -> None:
        """Put it back. Whatever has taken its place meanwhile goes into the bin in turn."""
        with lock_for(self.workspace):
            contents = self._contents(item)
            if not contents:
                raise UserError(f"“{item.title}” is no longer in the bin.")
            if taken := [place for place in contents.values() if place.exists()]:
                self.put(item.kind, item.title, taken)
            for stored, place in contents.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                stored.rename(place)
            shutil.rmtree(item.folder)

    def erase(self, item: Removed) -> None:
        """Delete it for good."""
        with lock_for(self.workspace):
            if not item.folder.exists():
                raise UserError(f"“{item.title}” is no longer in the bin.")
            # The record goes last, so that what could not be deleted stays listed.
            for stored in self._contents(item):
                shutil.rmtree(stored) if stored.is_dir() else stored.unlink()
            shutil.rmtree(item.folder)

    def _contents(self, item: Removed) -> dict[Path, Path]:
        stored = {item.folder / str(n): self.workspace / p for n, p in enumerate(item.places)}
        return {path: place for path, place in stored.items() if path.exists()}
