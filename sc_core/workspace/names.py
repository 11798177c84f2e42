"""Names for stored things: titles that people read, and file names that are safe."""

from collections.abc import Collection
from itertools import count
from pathlib import PureWindowsPath


def free_title(title: str, taken: Collection[str]) -> str:
    """Number a title if another has it, as can happen when something is restored."""
    numbered = (f"{title} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if title in taken else title


def upload_name(name: str) -> str:
    """Reduce the name that a browser sent to a visible file's, with no folders."""
    return PureWindowsPath(name).name.lstrip(".") or "upload"
