"""An indexed corpus. Its text and its large arrays stay on disk, mapped into memory."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.language import fold, modernise
from sc_core.corpus.source import ReadingReport
from sc_core.runtime.memory import remembered

# Each is a file of raw values in an index's folder, beside `lists.json`.
ARRAYS = {
    "text": "u1",
    "sentence_bytes": "<i4",
    "sentence_tokens": "<i4",
    # Each document's metadata as JSON, which is read only for the documents that need it.
    "metadata": "u1",
    "metadata_bytes": "<i4",
    # For each column that can group the documents, the number of each one's group.
    "document_group": "<i2",
    "sentence_document": "<i4",
    "sentence_hash": "<u8",
    "sentence_blanked": "?",
    "token_type": "<i4",
    "token_start": "<i4",
    # The tokens' positions, sorted by type.
    "postings": "<i4",
}
LISTS = "lists.json"

# Likeliest first.
_GROUP_COLUMNS = (
    "group",
    "folder",
    "subfolder",
    "period",
    "genre",
    "party",
    "speaker_party",
    "corpus",
    "category",
    "author",
)

_NAMES_A_TEXT = re.compile(r"^file|^id$|^title$")

# Rows of (sentence, start, end), with offsets in characters of the sentence.
Spans = NDArray[np.int64]


class DocumentInfo(NamedTuple):
    id: str
    year: int | None


class Texts:
    """Many pieces of text that lie end to end in one array."""

    def __init__(self, text: NDArray[np.uint8], sizes: NDArray[np.int32]) -> None:
        self._text, self._edges = text.data, np.append(0, sizes.cumsum(dtype=np.int64))

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._text[self._edges[number] : self._edges[number + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


class Corpus:
    """Raises OSError, ValueError or KeyError if the folder is not a whole index."""

    def __init__(self, folder: Path) -> None:
        lists = json.loads((folder / LISTS).read_bytes())
        if lists["checksum"] != checksum(folder):
            raise ValueError("the index is damaged")
        arrays = {name: mapped(folder, name) for name in ARRAYS}
        self.language: str = lists["language"]
        # Changes whenever anything in the corpus does, its tags and metadata included.
        self.key: str = lists["key"]
        # Leaves tags and metadata out. Adapted models store it, so it must stay as it is.
        self.text_fingerprint: str = lists["text_fingerprint"]
        self.report = ReadingReport(**lists["report"])
        self.documents = list(map(DocumentInfo._make, lists.pop("documents")))
        self.columns: list[str] = lists["columns"]
        self._group_names: dict[str, list[str]] = lists["grouping"]
        rows = arrays["document_group"].reshape(-1, len(self.documents))
        self._group_numbers = dict(zip(self._group_names, rows, strict=False))
        self._metadata = Texts(arrays["metadata"], arrays["metadata_bytes"])
        # The uses that the files point out themselves, as a benchmark's do.
        self.marked: dict[str, list[list[int]]] = lists["marked"]
        # One entry for each type of token.
        self.forms: list[str] = lists["forms"]
        self.lemmas: list[str] = lists["lemmas"]
        # For a type whose lemma depends on its word class, the lemma under each `WordClass`.
        self.readings: dict[int, list[str]] = dict(lists["readings"])
        # A dictionary's spelling of a lemma, and the corpus's own, which has taken its place.
        self.respelled: dict[str, str] = lists["respelled"]
        # The types whose form is in no dictionary, such as old spellings and misprints.
        self.unknown = frozenset[int](lists["unknown"])
        self.tags: list[str] = lists["tags"]
        self.sentences = Texts(arrays["text"], arrays["sentence_bytes"])
        self.sentence_document: NDArray[np.int32] = arrays["sentence_document"]
        self.sentence_hash: NDArray[np.uint64] = arrays["sentence_hash"]
        # Whether the file left some of a sentence's words out.
        self.sentence_blanked: NDArray[np.bool_] = arrays["sentence_blanked"]
        # Where each sentence's tokens begin, and then where the last one's end.
        self.token_edges = np.append(0, arrays["sentence_tokens"].cumsum()).astype(np.int32)
        self.token_type: NDArray[np.int32] = arrays["token_type"]
        self._token_start: NDArray[np.int32] = arrays["token_start"]
        self._postings: NDArray[np.int32] = arrays["postings"]
        self.type_counts = np.array(lists["type_counts"])
        self._posting_edges = np.append(0, self.type_counts.cumsum())
        self._form_lengths = np.fromiter(map(len, self.forms), np.int32)

    @cached_property
    def years(self) -> tuple[int, int] | None:
        known = [document.year for document in self.documents if document.year is not None]
        return (min(known), max(known)) if known else None

    @cached_property
    def dates(self) -> NDArray[np.float64]:
        """Return each document's year, or NaN."""
        return np.array([document.year for document in self.documents], float)

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """List each column's distinct values, with the likeliest column to compare by first."""
        values = {name: sorted(names[1:]) for name, names in self._group_names.items()}
        usual = [name for name in _GROUP_COLUMNS if name in values]
        others = sorted(
            values, key=lambda name: (bool(_NAMES_A_TEXT.search(name)), len(values[name]))
        )
        return {name: values[name] for name in (*usual, *others)}

    @cached_property
    def document_unit(self) -> NDArray[np.int64]:
        """Give one number to documents with the same id, such as a book's concordance lines."""
        first: dict[str, int] = {}
        return np.array([first.setdefault(d.id, n) for n, d in enumerate(self.documents)])

    def metadata_of(self, document: int) -> dict[str, str]:
        """Return a document's value in each column, with a group in its usual spelling."""
        written = json.loads(self._metadata[document])
        return {
            name: self._group_names[name][self._group_numbers[name][document]]
            if name in self._group_names
            else written.get(name, "")
            for name in self.columns
        }

    @remembered(4)
    def column(self, name: str) -> list[str]:
        """Return each document's value in a column."""
        if names := self._group_names.get(name):
            return list(map(names.__getitem__, self._group_numbers[name].tolist()))
        return [json.loads(m).get(name, "") for m in self._metadata]

    @remembered(8)
    def values_of(self, column: str) -> dict[str, str]:
        """Return a column's distinct values, by their `value_key`."""
        return {value_key(value): value for value in sorted(set(self.column(column)) - {""})}

    def positions(self, types: list[int]) -> NDArray[np.int32]:
        """Find where tokens of these types stand, in reading order."""
        edges = self._posting_edges
        runs = [self._postings[edges[each] : edges[each + 1]] for each in types]
        return np.sort(np.concatenate([np.empty(0, np.int32), *runs]))

    def positions_at(
        self, sentences: NDArray[np.integer], starts: NDArray[np.integer]
    ) -> NDArray[np.intp]:
        """Find the tokens that begin at these characters of these sentences, or just before."""
        low = self.token_edges[sentences].astype(np.intp)
        high = self.token_edges[sentences + 1].astype(np.intp)
        # A binary search in every sentence at once.
        while (is_open := high - low > 1).any():
            middle = np.where(is_open, (low + high) // 2, 0)
            is_before = self._token_start[middle] <= starts
            low = np.where(is_open & is_before, middle, low)
            high = np.where(is_open & ~is_before, middle, high)
        return low

    def spans(self, positions: NDArray[np.integer]) -> Spans:
        sentences = np.searchsorted(self.token_edges, positions, side="right") - 1
        starts = self._token_start[positions]
        ends = starts + self._form_lengths[self.token_type[positions]]
        return np.column_stack([sentences, starts, ends]).astype(np.int64, copy=False)


def value_key(value: str) -> str:
    """Reduce a column's value to what it is matched by, so that Fiction and fiction are one."""
    return " ".join(fold(value).split()).rstrip(".")


def mapped(folder: Path, name: str) -> NDArray[Any]:
    """Map one of an index's arrays into memory."""
    return np.asarray(np.memmap(folder / name, ARRAYS[name], "r"))


def checksum(folder: Path) -> int:
    total = 0
    for name in ARRAYS:
        with (folder / name).open("rb") as file:
            while block := file.read(2**22):
                total = zlib.crc32(block, total)
    return total


def hash_texts(texts: Iterable[str]) -> NDArray[np.uint64]:
    """Give each text an identity that follows it, whichever file or corpus holds it."""
    hashes = (hashlib.blake2b(modernise(text).encode(), digest_size=8) for text in texts)
    return np.frombuffer(b"".join(each.digest() for each in hashes), "<u8")
