"""The costly part of indexing, for one batch of documents. It needs nothing from the others."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus import language as lang
from sc_core.corpus.document import Document
from sc_core.corpus.index import hash_texts
from sc_core.corpus.lemmas import marked_lemma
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


def text_of(document: Document) -> str:
    return document.text or " ".join(sentence.text for sentence in document.annotated)


def batched(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Group documents into batches, each of them all plain or all annotated."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        if size > _CHARACTERS_AT_ONCE or (
            batch and bool(document.annotated) != bool(batch[0].annotated)
        ):
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(text_of(document))
    if batch:
        yield batch


def tokenise_batch(batch: list[Document], language: str) -> TokenisedBatch:
    """Split a batch into sentences and tokens."""
    sentences: list[Any] = []
    counts, marks = [], []
    for document in batch:
        for word, start, end in document.marks:
            parts = lang.without_punctuation(document.text[start:end]).split()
            word = word or " ".join(marked_lemma(part, language) for part in parts)
            marks.append((lang.modernise(word), len(sentences), start, end))
        of_document: list[Any] = list(document.annotated) or (
            [document.text] if document.excerpt else lang.split_sentences(document.text, language)
        )
        sentences += of_document
        counts.append(len(of_document))
    tokeniser = Tokeniser()
    if batch[0].annotated:
        texts, tokens = [sentence.text for sentence in sentences], tokeniser.annotated(sentences)
    else:
        texts, tokens = sentences, tokeniser.plain(sentences)
    encoded = [text.encode() for text in texts]
    arrays = {
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "sentence_bytes": np.array(list(map(len, encoded))),
        "sentence_tokens": tokens.counts,
        "sentence_hash": hash_texts(texts),
        "token_type": tokens.type,
        "token_start": tokens.start,
    }
    bare = [Document(d.id, "", d.year, d.metadata, continues=d.continues) for d in batch]
    characters = sum(len(text_of(document)) for document in batch)
    return TokenisedBatch(bare, counts, characters, list(tokeniser.types), marks, arrays)
