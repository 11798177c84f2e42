"""A public server's workspaces: one for each browser, kept for a stated time."""

import shutil
import time
from pathlib import Path

from sc_core.corpus.store import forget_indexes
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import home
from sc_core.runtime.storage import digest, size_on_disk

DAYS_KEPT = 7

_MOST_BYTES_A_VISITOR = 1_000_000_000
_MOST_BYTES_IN_ALL = 5_000_000_000


def visit(token: str) -> Path:
    """Return the workspace of the browser that holds this secret, and keep it for longer."""
    folder = home() / "visitors" / digest(token)
    if folder.exists():
        folder.touch()
    return folder


def erase_expired() -> None:
    """Erase the work of those who have not come back in time, with its indexed text."""
    for folder in (home() / "visitors").glob("*"):
        if time.time() - folder.stat().st_mtime > DAYS_KEPT * 24 * 3600:
            forget_indexes(str(folder))
            shutil.rmtree(folder, ignore_errors=True)


def check_room(workspace: Path, size: int) -> None:
    """Refuse an upload that does not fit. Nobody's work is deleted early to make room."""
    if size_on_disk(workspace) + size > _MOST_BYTES_A_VISITOR:
        raise UserError(
            f"A visitor may keep {_MOST_BYTES_A_VISITOR / 1e9:g} GB here, the bin included; "
            "erase something first."
        )
    if size_on_disk(workspace.parent) + size > _MOST_BYTES_IN_ALL:
        raise UserError("This server has no room for more uploads; try again in a few days.")
