"""A set of uses, and the seeded sampling of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage
from sc_core.corpus.index import Corpus, DocumentInfo, Spans


@dataclass(frozen=True, eq=False)
class Uses:
    corpus: Corpus
    spans: Spans

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, rows: slice | NDArray[np.integer] | NDArray[np.bool_]) -> "Uses":
        return Uses(self.corpus, self.spans[rows])

    @cached_property
    def keys(self) -> NDArray[np.uint64]:
        """Identify each use by its sentence's text and its place there, and by nothing else."""
        return use_keys(self.corpus.sentence_hash[self.spans[:, 0]], self.spans[:, 1:])

    @cached_property
    def positions(self) -> NDArray[np.intp]:
        """Find each use's first token."""
        return self.corpus.positions_at(self.spans[:, 0], self.spans[:, 1])

    @property
    def types(self) -> NDArray[np.int32]:
        return self.corpus.token_type[self.positions]

    @property
    def document_numbers(self) -> NDArray[np.int32]:
        return self.corpus.sentence_document[self.spans[:, 0]]

    @property
    def document_units(self) -> NDArray[np.int64]:
        return self.corpus.document_unit[self.document_numbers]

    def documents(self) -> list[DocumentInfo]:
        return [self.corpus.documents[number] for number in self.document_numbers]

    def passages(self) -> list[Passage]:
        sentences = self.corpus.sentences
        return [
            Passage(sentences[number], start, end) for number, start, end in self.spans.tolist()
        ]

    def sample(self, size: int, seed: int) -> "Uses":
        """Draw a uniform sample: the first uses in one seeded order of sentences.

        Every word follows the same order, so words share sentences and a larger sample
        begins with the smaller one. Sentences with words left out come last.
        """
        return self[self.sampled_rows(size, seed)]

    def sampled_rows(self, size: int, seed: int) -> NDArray[np.intp]:
        places = seeded_places(self.corpus.sentence_hash[self.spans[:, 0]], seed)
        is_blanked = self.corpus.sentence_blanked[self.spans[:, 0]].astype(np.uint64)
        places, rows = places >> np.uint64(1) | is_blanked << np.uint64(63), np.arange(len(self))
        if len(self) > size:
            rows = np.flatnonzero(places <= np.partition(places, size - 1)[size - 1])
        # Where the sample ends inside a sentence, any of that sentence's uses may be the last.
        ties = seeded_places(self[rows].keys, seed)
        return rows[np.lexsort((ties, places[rows]))[:size]]


def places_around(uses: Uses, width: int) -> NDArray[np.int64]:
    """Number the tokens before and after each use, the nearest first: shape (uses, 2, width)."""
    steps = np.arange(1, width + 1)
    lasts = uses.corpus.positions_at(uses.spans[:, 0], uses.spans[:, 2] - 1)
    return np.stack([uses.positions[:, None] - steps, lasts[:, None] + steps], axis=1)


def use_keys(hashes: NDArray[np.uint64], places: NDArray[np.int64]) -> NDArray[np.uint64]:
    """Combine the hashes of sentences with rows of (start, end)."""
    return hashes ^ scramble((places[:, 0] << 32 | places[:, 1]).astype(np.uint64))


def seeded_places(hashes: NDArray[np.uint64], seed: int) -> NDArray[np.uint64]:
    """Give each hash its place in the seed's one order, whichever other hashes there are."""
    return scramble(hashes ^ scramble(np.array([seed], np.uint64)))


def scramble(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Apply SplitMix64, a fixed, random-looking permutation of 64-bit integers."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
