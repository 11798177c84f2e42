"""What every reader yields."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sc_core.corpus.annotation import Annotated
from sc_core.corpus.tokens import WORD

# Metadata that comes from a file's path.
PATH_COLUMNS = ("file", "file prefix", "folder", "subfolder")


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
    annotated: Annotated | None = None
    # More of the document before it, so that a huge one need not be held at once.
    continues: bool = False
    # The metadata that holds its date, where the reader knows. Empty means that none does.
    date_field: str | None = None

    @property
    def full_text(self) -> str:
        return " ".join(self.annotated.sentences) if self.annotated else self.text

    @property
    def has_words(self) -> bool:
        return bool(self.annotated.words if self.annotated else WORD.search(self.text))

    @property
    def size(self) -> int:
        """Count its characters."""
        return sum(map(len, self.annotated.sentences)) if self.annotated else len(self.text)


def runs(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    """Group documents into runs of about so many characters."""
    run, size = [], 0
    for document in documents:
        run.append(document)
        size += document.size
        if size >= characters:
            yield run
            run, size = [], 0
    if run:
        yield run
