"""What to read and how, and the account of how it was read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sc_core.corpus.files import File

# As a column's name: the corpus has no such column, whatever the guess would be.
NO_COLUMN = "none"

_SKIPS_LISTED = 10_000


class Source(NamedTuple):
    """A path or a built-in corpus's name, and how to read it. What is left empty is guessed.

    Parameters
    ----------
    path
        A file, a folder, a zip archive, or the name of a built-in corpus such as "sotu".
    text_column
        The column of a table that holds the text.
    date_column
        The column that holds each document's date, or "none" if there is no such column.
    language
        A code such as "en" or "de", which decides how sentences and lemmas are found.
    """

    path: str
    text_column: str = ""
    date_column: str = ""
    language: str = ""


@dataclass
class ReadingReport:
    # The columns that the tables have, and the ones taken for the text and the date.
    columns: list[str] = field(default_factory=list)
    text_column: str = ""
    date_column: str = ""
    # Places and reasons, for the first of the `skipped_count` files, rows and dates left out.
    skipped: list[tuple[str, str]] = field(default_factory=list)
    skipped_count: int = 0

    def skip(self, place: object, reason: str) -> None:
        self.skipped_count += 1
        if len(self.skipped) < _SKIPS_LISTED:
            self.skipped.append((str(place), reason))


class Reading(NamedTuple):
    """What a reader has to hand, besides the files that it claims."""

    source: Source
    files: list[File]
    report: ReadingReport
