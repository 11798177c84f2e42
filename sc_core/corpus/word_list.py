"""Word lists, as users type or save them."""

import os
import re
from pathlib import Path

from sc_core.corpus.files import on_disk

_SEPARATORS = re.compile(r"[,;\t\n]")
_LOOKS_LIKE_A_FILE = re.compile(r".*[/\\].*|.*\.(txt|csv|tsv)", re.IGNORECASE)


def split_words(text: str) -> list[str]:
    """Split text into words at commas, semicolons, tabs and line ends."""
    return [word for part in _SEPARATORS.split(text) if (word := part.strip())]


def read_words(words_or_file: str) -> list[str]:
    """Read the words in a file, or split the text itself if it names no file."""
    # Not Path.is_file, which fails on a word list longer than a file name may be.
    if os.path.isfile(words_or_file) or _LOOKS_LIKE_A_FILE.fullmatch(words_or_file):  # noqa: PTH113
        # In a file, quotation marks are a spreadsheet's, and do not ask for an exact form.
        return split_words(on_disk(Path(words_or_file)).text().replace('"', ""))
    return split_words(words_or_file)
