"""What to read and how, and the account of how it was read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sc_core.corpus.files import File
from sc_core.runtime.errors import UserError

# As a column's name: the corpus has no such column, whatever the guess would be.
NO_COLUMN = "none"
# The fields of a `Source` that say how to read its files.
READING_CHOICES = ("text_column", "date_column", "header_row")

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
        The column or field that holds each document's date; "folder"; "file number 2" for the
        second number in each file's name; or "none" if the documents have no dates.
    language
        A code such as "en" or "de", which decides how sentences and lemmas are found.
    header_row
        The number of the row that names a table's columns, or "none" if no row does.
    """

    path: str
    text_column: str = ""
    date_column: str = ""
    language: str = ""
    header_row: str = ""


class InapplicableChoice(UserError):
    """One of the `READING_CHOICES` names something that the corpus does not have."""

    def __init__(self, choice: str, message: str) -> None:
        super().__init__(message)
        self.choice = choice


@dataclass
class ReadingReport:
    # The columns that the tables have, and the ones taken for the text and the date.
    columns: list[str] = field(default_factory=list)
    text_column: str = ""
    date_column: str = ""
    # The first table's: a number, "none", or nothing if no table has rows to choose from.
    header_row: str = ""
    # How many files each format has, and how many documents each origin dated.
    formats: dict[str, int] = field(default_factory=dict)
    date_origins: dict[str, int] = field(default_factory=dict)
    # What could be taken for the date, each with one of its values.
    date_choices: dict[str, str] = field(default_factory=dict)
    # The table that a column was joined from.
    column_origins: dict[str, str] = field(default_factory=dict)
    # Guesses that the user should check: a sentence, its first place, and how many places it has.
    doubted: dict[str, tuple[str, int]] = field(default_factory=dict)
    # Places and reasons, for the first of the `skipped_count` files, rows and dates left out.
    skipped: list[tuple[str, str]] = field(default_factory=list)
    skipped_count: int = 0
    # Those of them that are documents with no words.
    empty_count: int = 0

    def skip(self, place: object, reason: str) -> None:
        self.skipped_count += 1
        if len(self.skipped) < _SKIPS_LISTED:
            self.skipped.append((str(place), reason))

    def doubt(self, sentence: str, place: object) -> None:
        """Note a guess. The sentence has `{}` for the place."""
        first, count = self.doubted.get(sentence, (str(place), 0))
        self.doubted[sentence] = first, count + 1

    @property
    def doubts(self) -> list[str]:
        return [
            sentence.replace("{}", place) + f" The same goes for {count - 1:,} more." * (count > 1)
            for sentence, (place, count) in self.doubted.items()
        ]

    def skip_empty(self, place: object, reason: str) -> None:
        self.empty_count += 1
        self.skip(place, reason)


@dataclass(frozen=True, eq=False)
class Reading:
    """What a reader has to hand, besides the files that it claims."""

    source: Source
    files: list[File]
    report: ReadingReport
    # What a reader has worked out once for all the files.
    shared: dict[str, Any] = field(default_factory=dict)
