"""A period as a stream of numbered lemmas, read from the index a block at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import fold
from sc_core.corpus.uses import Uses, seeded_places

_SENTENCES_A_BLOCK = 2000


class Part(NamedTuple):
    corpus: Corpus
    # Which of its sentences belong, shape (sentences,).
    sentences: NDArray[np.bool_]


class Block(NamedTuple):
    words: NDArray[np.int32]
    # Where each sentence begins in `words`, and then where the last one ends.
    edges: NDArray[np.int64]


class Text:
    """Sentences in a seeded order that ignores how the files were arranged.

    A use that the corpus marks counts as its own word, so SemEval's plane_nn is not plane.
    """

    def __init__(self, parts: Sequence[Part], min_count: int, seed: int) -> None:
        self.seed = seed
        self._parts, self._min_count = parts, min_count

    @cached_property
    def counts(self) -> dict[str, int]:
        """Count the words that have `min_count` uses, most frequent first."""
        names = list(self._numbers)
        totals = np.zeros(len(names), np.int64)
        for block in self._all_blocks():
            totals += np.bincount(block.words, minlength=len(names))
        kept = [(names[n], int(totals[n])) for n in np.flatnonzero(totals >= self._min_count)]
        return dict(sorted(kept, key=lambda entry: (-entry[1], entry[0])))

    def blocks(self) -> Iterator[Block]:
        """Yield the text with its words numbered as in `counts`, and the rarer ones left out."""
        places = np.full(len(self._numbers), -1, np.int32)
        places[[self._numbers[word] for word in self.counts]] = np.arange(len(self.counts))
        for words, edges in self._all_blocks():
            kept = places[words] >= 0
            yield Block(places[words[kept]], np.append(0, kept.cumsum())[edges])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        corpora = [part.corpus for part in self._parts]
        names = {fold(word) for corpus in corpora for word in (*corpus.lemmas, *corpus.marked)}
        return {name: number for number, name in enumerate(sorted(names))}

    @cached_property
    def _readers(self) -> list["_Reader"]:
        return [_Reader(part, self._numbers, self.seed) for part in self._parts]

    def _all_blocks(self) -> Iterator[Block]:
        count = 1 + sum(len(reader.order) for reader in self._readers) // _SENTENCES_A_BLOCK
        for pieces in zip(*(np.array_split(r.order, count) for r in self._readers), strict=True):
            yield from map(_Reader.read, self._readers, pieces)


class _Reader:
    def __init__(self, part: Part, numbers: dict[str, int], seed: int) -> None:
        self._corpus = corpus = part.corpus
        sentences = np.flatnonzero(part.sentences)
        self.order = sentences[np.argsort(seeded_places(corpus.sentence_hash[sentences], seed))]
        self._word_of_type = np.array([numbers[fold(lemma)] for lemma in corpus.lemmas], np.int32)
        marks = sorted(
            (position, numbers[fold(word)])
            for word, spans in corpus.marked.items()
            for position in Uses(corpus, np.array(spans)).positions.tolist()
        )
        self._marked, self._marked_as = np.array([*marks, (len(corpus.token_type), 0)]).T

    def read(self, sentences: NDArray[np.intp]) -> Block:
        starts = self._corpus.token_edges[sentences]
        lengths = self._corpus.token_edges[sentences + 1] - starts
        edges = np.append(0, lengths.cumsum())
        positions = np.arange(edges[-1]) + np.repeat(starts - edges[:-1], lengths)
        words = self._word_of_type[self._corpus.token_type[positions]]
        nearest = np.searchsorted(self._marked, positions)
        is_marked = self._marked[nearest] == positions
        words[is_marked] = self._marked_as[nearest[is_marked]]
        return Block(words, edges)
