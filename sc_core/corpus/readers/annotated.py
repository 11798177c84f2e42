"""What the token-a-line formats share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from sc_core.corpus.document import Annotated, Document, Token, year_in
from sc_core.corpus.readers.columns import date_column
from sc_core.corpus.source import NO_COLUMN, Reading

_SENTENCES_AT_ONCE = 2000


class Surface(NamedTuple):
    """A token as written, and the (lemma, tags) of each word in it: German `am` has two."""

    form: str
    words: Sequence[tuple[str, str]]
    space_after: bool = True


class Heading(NamedTuple):
    """Says which document a sentence belongs to."""

    number: int
    id: str
    metadata: Mapping[str, str]


def annotated(surfaces: Iterable[Surface]) -> Annotated:
    """Join tokens into a sentence, and note where each word begins."""
    text, tokens = "", []
    for form, words, space_after in surfaces:
        if any(map(str.isalnum, form)):
            tokens += [Token(len(text), form, lemma, tags) for lemma, tags in words]
        text += form + " " * space_after
    return Annotated(text.rstrip(), tokens)


def documents(
    sentences: Iterable[tuple[Heading, Annotated]], reading: Reading
) -> Iterator[Document]:
    """Gather the sentences under each heading into a document, in pieces if it is long."""
    report, chosen = reading.report, reading.source.date_column.lower()
    for heading, group in groupby(sentences, key=lambda sentence: sentence[0]):
        date = "" if chosen == NO_COLUMN else chosen or date_column(list(heading.metadata))
        report.columns += [name for name in heading.metadata if name not in report.columns]
        report.date_column = date or report.date_column
        year, continues = year_in(heading.metadata.get(date)), False
        while piece := [sentence for _, sentence in islice(group, _SENTENCES_AT_ONCE)]:
            yield Document(
                heading.id, "", year, heading.metadata, annotated=piece, continues=continues
            )
            continues = True
