"""Writing an index as the documents stream by, so that memory does not grow with the text."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

from sc_core.corpus import language as lang
from sc_core.corpus.batches import TokenisedBatch, batched, tokenise_batch
from sc_core.corpus.document import Document, runs
from sc_core.corpus.grouping import Grouping
from sc_core.corpus.hyphens import with_words_mended
from sc_core.corpus.index import ARRAYS, LISTS, checksum, mapped
from sc_core.corpus.lemmas import dictionary_lemma, is_unknown, lemmatise
from sc_core.corpus.source import ReadingReport
from sc_core.corpus.spellings import respell
from sc_core.corpus.tokens import Type
from sc_core.runtime import cluster
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress

_TOKENS_AT_ONCE = 5_000_000
_CHARACTERS_TO_DETECT_FROM = 1_000_000


def write_index(
    folder: Path,
    name: str,
    documents: Iterable[Document],
    language: str,
    report: ReadingReport,
    progress: Progress,
    expected_characters: int = 0,
) -> None:
    stage, read, indexed = f"Reading {name}", 0, 0

    def with_words() -> Iterator[Document]:
        nonlocal read
        for document in documents:
            read += document.size
            # Reading runs ahead of indexing, and either may be the slow one.
            progress(stage, (read + indexed) // 2, expected_characters)
            if document.has_words:
                yield document
            elif not document.continues:
                report.skip_empty(document.id, "it has no words")

    progress(stage, 0, 0)
    rest = with_words()
    first = next(runs(rest, _CHARACTERS_TO_DETECT_FROM), [])
    if not first:
        cause = "".join(f" ({place}: {reason})" for place, reason in report.skipped[-1:])
        raise UserError(f"{name} holds no text that can be read{cause}.")
    writer = _Writer(folder, language or lang.detect([document.full_text for document in first]))
    work = partial(tokenise_batch, language=writer.language)
    mended = with_words_mended(chain(first, rest), writer.language)
    for batch in cluster.in_order(work, batched(mended)):
        writer.add(batch)
        indexed += batch.characters
        progress(stage, (read + indexed) // 2, expected_characters)
    progress("Finding lemmas", 0, 0)
    writer.finish(report)


class _Writer:
    def __init__(self, folder: Path, language: str) -> None:
        self._folder, self.language = folder, language
        self._types: dict[Type, int] = defaultdict(count().__next__)
        self._documents: list[tuple[str, int | None]] = []
        self._grouping = Grouping()
        self._marked: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self._sentences = 0

    def add(self, batch: TokenisedBatch) -> None:
        known = len(self._documents)
        numbers = [self._number(document) for document in batch.documents]
        # Where a document goes on, its first part has the metadata.
        new = dict(
            reversed(
                [pair for pair in zip(numbers, batch.documents, strict=True) if pair[0] >= known]
            )
        )
        metadata = [json.dumps(new[number].metadata).encode() for number in sorted(new)]
        for word, sentence, start, end in batch.marks:
            self._marked[word].append((self._sentences + sentence, start, end))
        types = np.fromiter(map(self._types.__getitem__, batch.types), np.int32)
        arrays = batch.arrays | {
            "sentence_document": np.repeat(numbers, batch.sentence_counts),
            "metadata": np.frombuffer(b"".join(metadata), np.uint8),
            "metadata_bytes": np.array([len(each) for each in metadata]),
            "token_type": types[batch.arrays["token_type"]],
        }
        for name, values in arrays.items():
            with (self._folder / name).open("ab") as file:
                file.write(np.asarray(values, ARRAYS[name]).tobytes())
        self._sentences += sum(batch.sentence_counts)

    def finish(self, report: ReadingReport) -> None:
        types = [(key, "", "") if isinstance(key, str) else key for key in self._types]
        lists: dict[str, Any] = {
            "language": self.language,
            "documents": self._documents,
            "marked": self._marked,
            "forms": [form for form, _, _ in types],
            # The fingerprint is of these, and then `_lemmas` takes their place.
            "lemmas": [
                lang.modernise(lemma) or dictionary_lemma(form, self.language)
                for form, lemma, _ in types
            ],
            "tags": [tags for _, _, tags in types],
        }
        summary = hashlib.sha256(json.dumps(lists).encode())
        for name in ("sentence_hash", "sentence_document"):
            summary.update(mapped(self._folder, name).data)
        groups, numbers = self._grouping.groups()
        (self._folder / "document_group").write_bytes(numbers.astype("<i2").tobytes())
        lists |= _lemmas(types, self.language) | {
            "text_fingerprint": summary.hexdigest()[:20],
            "columns": self._grouping.columns(),
            "grouping": groups,
            "type_counts": _write_postings(self._folder, len(types)),
        }
        # The postings follow from the other arrays.
        arrays = [_file_digest(self._folder / name) for name in ARRAYS if name != "postings"]
        lists |= {
            "key": cache_key("corpus", json.dumps(lists), arrays),
            "report": asdict(report),
            "checksum": checksum(self._folder),
        }
        (self._folder / LISTS).write_text(json.dumps(lists))

    def _number(self, document: Document) -> int:
        if not (document.continues and self._documents and self._documents[-1][0] == document.id):
            self._grouping.add(document.metadata)
            self._documents.append((document.id, document.year))
        return len(self._documents) - 1


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _lemmas(types: list[tuple[str, str, str]], language: str) -> dict[str, Any]:
    """Give each type its lemma or lemmas, as the corpus spells them. Its own ones win."""
    found = [
        (lang.modernise(lemma), ()) if lemma else lemmatise(form, language, tags)
        for form, lemma, tags in types
    ]
    guessed = [
        set() if own else {lemma, *readings}
        for (_, own, _), (lemma, readings) in zip(types, found, strict=True)
    ]
    spelled = respell([form for form, _, _ in types], guessed)
    return {
        "lemmas": [spelled.get(lemma, lemma) for lemma, _ in found],
        "readings": [
            (number, [spelled.get(lemma, lemma) for lemma in readings])
            for number, (_, readings) in enumerate(found)
            if readings
        ],
        "respelled": spelled,
        "unknown": [n for n, (form, _, _) in enumerate(types) if is_unknown(form, language)],
    }


def _write_postings(folder: Path, type_count: int) -> list[int]:
    """Write the tokens' positions by type, and return each type's count.

    It is a counting sort, done a piece at a time.
    """
    types = mapped(folder, "token_type")
    firsts = range(0, len(types), _TOKENS_AT_ONCE)
    counts = [np.bincount(types[at : at + _TOKENS_AT_ONCE], minlength=type_count) for at in firsts]
    totals = np.sum(counts, axis=0)
    next_free, postings = totals.cumsum() - totals, np.empty(len(types), ARRAYS["postings"])
    for at, piece_counts in zip(firsts, counts, strict=True):
        order = np.argsort(types[at : at + _TOKENS_AT_ONCE])
        shift = np.repeat(next_free - (piece_counts.cumsum() - piece_counts), piece_counts)
        postings[shift + np.arange(len(order))] = order + at
        next_free += piece_counts
    (folder / "postings").write_bytes(postings.data)
    return [int(total) for total in totals]
