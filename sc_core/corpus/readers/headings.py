"""Gathering annotated sentences into documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from sc_core.corpus.annotation import SENTENCE_END, Surface, annotate
from sc_core.corpus.document import Document

_SENTENCES_AT_ONCE = 5000


class Heading(NamedTuple):
    """Says which document a sentence belongs to."""

    number: int
    id: str
    metadata: Mapping[str, str]


def documents_of_sentences(
    sentences: Iterable[tuple[Heading, Sequence[Surface]]],
) -> Iterator[Document]:
    """Make a document of the sentences under each heading, in pieces if it is long."""
    for heading, group in groupby(sentences, key=lambda sentence: sentence[0]):
        continues = False
        while piece := list(islice(group, _SENTENCES_AT_ONCE)):
            text = annotate([s for _, each in piece for s in (*each, SENTENCE_END)], as_it_is)
            yield Document(
                heading.id, "", metadata=heading.metadata, annotated=text, continues=continues
            )
            continues = True


def as_it_is(surface: Surface) -> Surface:
    return surface
