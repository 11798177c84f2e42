"""Plain text: a file is a document."""

import re
from collections.abc import Iterable, Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.pieces import pieces
from sc_core.corpus.source import Reading

_GUTENBERG_START = re.compile(
    r"\*{3} ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,400}\*{3}|\*END\*? ?THE SMALL PRINT.*", re.I
)
_GUTENBERG_END = re.compile(
    r"^(\*{3} ?END OF TH\w+ PROJECT GUTENBERG|End of (the |this )?Project Gutenberg)", re.I | re.M
)


def claims(file: File) -> bool:
    return file.suffix in (".txt", ".text", ".md", "")


def read(file: File, reading: Reading) -> Iterator[Document]:
    for number, piece in enumerate(without_licence(pieces(file.lines()))):
        yield Document(str(file.path), piece, continues=number > 0)


def without_licence(texts: Iterable[str]) -> Iterator[str]:
    """Drop Project Gutenberg's header and footer from the pieces of one text."""
    for number, piece in enumerate(texts):
        if not number and (start := _GUTENBERG_START.search(piece, 0, 30_000)):
            piece = piece[start.end() :]
        if end := _GUTENBERG_END.search(piece):
            yield piece[: end.start()]
            return
        yield piece
