"""Uploaded gold tables. They are kept, so that a link or a saved study can name one."""

from dataclasses import dataclass
from pathlib import Path

from sc_core.runtime.storage import digest, replacing
from sc_core.workspace.bin import Bin
from sc_core.workspace.names import upload_name


@dataclass(frozen=True)
class GoldTables:
    workspace: Path

    def all(self) -> dict[str, Path]:
        """List the files by the name that URLs use."""
        files = sorted((self.workspace / "gold").glob("*/[!.]*"), key=lambda file: file.name)
        return {file.parent.name: file for file in files}

    def add(self, file_name: str, data: bytes) -> str:
        """Keep a copy of a file, and return its name."""
        name = digest(file_name, data)[:8]
        with replacing(self.workspace / "gold" / name / upload_name(file_name)) as copy:
            copy.write_bytes(data)
        return name

    def remove(self, file: Path) -> None:
        Bin(self.workspace).put("gold table", file.name, [file.parent])
