"""The costly part of indexing, for one batch of documents. It needs nothing from the others."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus import language as lang
from sc_core.corpus.document import Document, runs
from sc_core.corpus.index import hash_texts
from sc_core.corpus.lemmas import marked_lemma
from sc_core.corpus.sentences import BLANK, split_sentences
from sc_core.corpus.tokens import Tokeniser, Type

_CHARACTERS_AT_ONCE = 1_000_000


class TokenisedBatch(NamedTuple):
    """Types and sentences are numbered within the batch."""

    # Without their text.
    documents: list[Document]
    sentence_counts: list[int]
    characters: int
    types: list[Type]
    # A word, and the sentence, start and end of a use of it.
    marks: list[tuple[str, int, int, int]]
    arrays: dict[str, NDArray[Any]]


def batched(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Group documents into batches, each of them all plain or all annotated."""
    for _, alike in groupby(documents, lambda document: bool(document.annotated)):
        yield from runs(alike, _CHARACTERS_AT_ONCE)


def sentences_of(document: Document, language: str) -> list[str]:
    if document.annotated:
        return document.annotated.sentences
    return [document.text] if document.excerpt else split_sentences(document.text, language)


def tokenise_batch(batch: list[Document], language: str) -> TokenisedBatch:
    """Split a batch into sentences and tokens."""
    texts: list[str] = []
    counts, marks = [], []
    for document in batch:
        for word, start, end in document.marks:
            parts = lang.without_punctuation(document.text[start:end]).split()
            word = word or " ".join(marked_lemma(part, language) for part in parts)
            marks.append((lang.modernise(word), len(texts), start, end))
        of_document = sentences_of(document, language)
        texts += of_document
        counts.append(len(of_document))
    tokeniser, annotated = Tokeniser(), [each.annotated for each in batch if each.annotated]
    tokens = tokeniser.annotated(annotated) if annotated else tokeniser.plain(texts)
    encoded = [text.encode() for text in texts]
    arrays = {
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "sentence_bytes": np.array(list(map(len, encoded))),
        "sentence_tokens": tokens.counts,
        "sentence_hash": hash_texts(texts),
        "sentence_blanked": np.array([BLANK in text for text in texts]),
        "token_type": tokens.type,
        "token_start": tokens.start,
    }
    bare = [Document(d.id, "", d.year, d.metadata, continues=d.continues) for d in batch]
    characters = sum(document.size for document in batch)
    return TokenisedBatch(bare, counts, characters, list(tokeniser.types), marks, arrays)
