"""What every reader yields."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Metadata that comes from a file's path.
PATH_COLUMNS = ("file", "file prefix", "folder", "subfolder")

_YEAR = re.compile(r"(?<![0-9])(1[0-9]{3}|20[0-9]{2})(?:(?:0[1-9]|1[0-2])[0-3][0-9])?(?![0-9])")
_WITH_THOUSANDS = re.compile(r"([12])[.,' ]([0-9]{3})")


class Passage(NamedTuple):
    """A context, and the characters of it that are the word."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, left: str, word: str, right: str) -> "Passage":
        return cls(left + word + right, len(left), len(left + word))

    def parts(self) -> tuple[str, str, str]:
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


class Mark(NamedTuple):
    """A use that the file itself points out, in characters of the document's text."""

    # Empty for the lemma of what is marked.
    word: str
    start: int
    end: int


class Token(NamedTuple):
    """A word of a sentence that comes annotated. The lemma and the tags may be empty."""

    start: int
    form: str
    lemma: str
    tags: str


class Annotated(NamedTuple):
    text: str
    tokens: Sequence[Token]


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Documents with one id count as one when chance is reckoned."""

    id: str
    text: str
    year: int | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    # A ready-made context, which is never split and may carry marks.
    excerpt: bool = False
    marks: tuple[Mark, ...] = ()
    # In place of the text, from formats that bring their own sentences and lemmas.
    annotated: Sequence[Annotated] = ()
    # More of the document before it, so that a huge one need not be held at once.
    continues: bool = False


def year_in(text: object) -> int | None:
    """Find the first four-digit year in a date or a name, however that is spelled."""
    plain = unicodedata.normalize("NFKC", str(text)).strip()
    if grouped := _WITH_THOUSANDS.fullmatch(plain):
        plain = grouped[1] + grouped[2]
    found = _YEAR.search(plain)
    return int(found[1]) if found else None
