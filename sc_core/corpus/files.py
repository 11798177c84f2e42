"""One view of a file, a folder or an archive: a flat list of named files."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, TextIO

import chardet

from sc_core.runtime.errors import UserError

MAX_FILE_BYTES = 1_000_000_000
MAX_SOURCE_BYTES = 3_000_000_000
MAX_FILES = 200_000
MAX_NESTING = 2

_HEAD_BYTES = 20_000
_FIRST_LINES = 60
# RuntimeError is how zipfile reports a password or an unknown compression.
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile)


class Unreadable(UserError):
    """One file cannot be read. Among others, it is skipped for this reason."""

    def __init__(self, place: object, reason: str) -> None:
        super().__init__(f"{place}: {reason}.")
        self.place, self.reason = place, reason


@dataclass(frozen=True)
class File:
    """A file inside a source, named without its `.gz`."""

    path: PurePosixPath
    gzipped: bool
    stored_size: int
    open: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def size(self) -> int:
        """Count its unpacked bytes without keeping them. A gzip's stated size is not trusted."""
        size = 0 if self.gzipped else self.stored_size
        if self.gzipped:
            with suppress(Unreadable), self._unpacked() as stream:
                while size <= MAX_FILE_BYTES and (block := stream.read(2**20)):
                    size += len(block)
        return size

    def data(self) -> bytes:
        check_size(self.path.name, self.size, MAX_FILE_BYTES)
        with self._unpacked() as stream:
            return stream.read()

    def lines(self) -> TextIO:
        """Open the decoded content, with `\\n` for every line end."""
        return self._decoded(self.data())

    def text(self) -> str:
        return self.lines().read()

    @cached_property
    def head(self) -> str:
        """Read the beginning, for telling formats apart."""
        with suppress(Unreadable), self._unpacked() as stream:
            return self._decoded(stream.read(_HEAD_BYTES)).read()
        return ""

    @property
    def first_lines(self) -> list[str]:
        """List the first lines that are not blank. Only a lone one may be cut short."""
        lines = self.head.split("\n", _FIRST_LINES)
        is_cut = len(lines) > _FIRST_LINES or (self.size > _HEAD_BYTES and len(lines) > 1)
        return [line for line in lines[: len(lines) - is_cut] if line.strip()]

    def forget_head(self) -> None:
        vars(self).pop("head", None)

    def package(self, kind: str) -> IO[bytes]:
        """Open a format that is a zip archive inside, if it unpacks to no more than a file may."""
        data = io.BytesIO(self.data())
        try:
            size = sum(member.file_size for member in zipfile.ZipFile(data).infolist())
        except _DAMAGE as error:
            raise Unreadable(self.path, f"it is not a readable {kind} ({error})") from error
        check_size(self.path.name, size, MAX_FILE_BYTES)
        data.seek(0)
        return data

    def _decoded(self, data: bytes) -> TextIO:
        encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
        if encoding is None:
            raise Unreadable(self.path, "it is not text")
        return io.TextIOWrapper(io.BytesIO(data), encoding, "replace")

    @contextmanager
    def _unpacked(self) -> Iterator[IO[bytes] | gzip.GzipFile]:
        try:
            with self.open() as stored:
                yield gzip.GzipFile(fileobj=stored) if self.gzipped else stored
        except _DAMAGE as error:
            raise Unreadable(self.path, f"it cannot be read ({error})") from error


def files_on_disk(source: Path) -> list[Path]:
    """List the visible files below a folder, or the source itself if it is a file."""
    if not source.exists():
        raise UserError(f"There is no file or folder at {source}.")
    if not source.is_dir():
        return [source]
    found = []
    for count, path in enumerate(source.rglob("*"), 1):
        _check_count(source.name, count)
        if _visible(path.relative_to(source).parts) and path.is_file():
            found.append(path)
    return sorted(found)


@contextmanager
def open_files(source: Path) -> Iterator[list[File]]:
    """List a source's files. Archives are read in place and never unpacked to disk."""
    root = source if source.is_dir() else source.parent
    on_top = [on_disk(path, path.relative_to(root).as_posix()) for path in files_on_disk(source)]
    with ExitStack() as archives:
        files, size = [], 0
        for file in _flattened(on_top, archives, depth=0):
            files.append(file)
            size += file.size
            check_size(file.path.name, file.size, MAX_FILE_BYTES)
            _check_count(source.name, len(files))
            check_size(source.name, size, MAX_SOURCE_BYTES)
        yield files


def on_disk(path: Path, name: str = "") -> File:
    if not path.is_file():
        raise UserError(f"There is no file at {path}.")
    return _file(name or path.name, path.stat().st_size, partial(open, path, "rb"))  # type: ignore[arg-type]


def in_memory(name: str, content: bytes) -> File:
    return _file(name, len(content), partial(io.BytesIO, content))


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"{name} unpacks to more than {limit / 1e9:g} GB, the limit; split it.")


def _flattened(files: list[File], archives: ExitStack, depth: int) -> Iterator[File]:
    for file in files:
        if file.suffix != ".zip":
            yield file
        elif depth == MAX_NESTING:
            raise UserError(f"{file.path.name} is an archive more than {depth} deep; unpack it.")
        else:
            # Among other files, an archive is a folder, whose name may give a year or a group.
            folder = f"{file.path.with_suffix('')}/" if len(files) > 1 else ""
            yield from _flattened(_members(file, folder, archives, depth), archives, depth + 1)


def _members(file: File, folder: str, archives: ExitStack, depth: int) -> list[File]:
    try:
        # A zip is read by seeking, which is slow inside another archive.
        stream = io.BytesIO(file.data()) if depth or file.gzipped else file.open()
        archive = archives.enter_context(zipfile.ZipFile(archives.enter_context(stream)))
    except _DAMAGE as error:
        raise Unreadable(file.path.name, f"it is not a readable zip archive ({error})") from error
    _check_count(file.path.name, len(archive.infolist()))
    members = [m for m in archive.infolist() if not m.is_dir() and _visible(m.filename.split("/"))]
    check_size(file.path.name, sum(member.file_size for member in members), MAX_SOURCE_BYTES)
    return [
        _file(folder + member.filename, member.file_size, partial(archive.open, member))
        for member in sorted(members, key=lambda member: member.filename)
    ]


def _file(name: str, size: int, opener: Callable[[], IO[bytes]]) -> File:
    gzipped = name.lower().endswith(".gz")
    return File(PurePosixPath((name[:-3] if gzipped else name).lstrip("/")), gzipped, size, opener)


def _visible(parts: tuple[str, ...] | list[str]) -> bool:
    hidden = (part.startswith((".", "~$")) and part not in (".", "..") for part in parts)
    return not any(hidden) and "__MACOSX" not in parts


def _check_count(name: str, count: int) -> None:
    if count > MAX_FILES:
        raise UserError(f"{name} holds more than {MAX_FILES:,} files, the limit; split it.")
