"""Splitting sentences into words, keeping each word's place."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sc_core.corpus.annotation import Annotated, Word

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# Hyphens and apostrophes part words (cell-phone, cell's, l'homme), but won't is no use of won.
# A bullet is a letter that a transcriber could not read, so king•om is no use of king.
WORD = regex.compile(r"((?:[\p{L}\p{N}]|•(?=•{0,9}\p{Ll}))[\p{L}\p{M}\p{N}•]*(?:['’]t\b)?)")


# A form, or an annotated form, lemma and tags.
Type = str | Word


class Tokenised(NamedTuple):
    # For each token, the number of its type and its place in its sentence.
    type: NDArray[np.int32]
    start: NDArray[np.int32]
    # For each sentence, how many tokens it has.
    counts: NDArray[np.int64]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Find where each word begins and ends."""
    edges = list(accumulate(map(len, _gaps_and_words(text))))
    return list(zip(edges[:-1:2], edges[1::2], strict=True))


def words_in(text: str) -> list[str]:
    return _gaps_and_words(text)[1::2]


def _gaps_and_words(text: str) -> list[str]:
    """Split text into a gap, a word, a gap and so on. ICU parts scripts that have no spaces."""
    pieces: list[str] = WORD.split(text)
    if text.isascii() or not _UNSPACED.search(text):
        return pieces
    from icu4py.breakers import WordBreaker

    finer = pieces[:1]
    for run, gap in zip(pieces[1::2], pieces[2::2], strict=True):
        for word in WordBreaker(run, "") if _UNSPACED.search(run) else [run]:
            finer += [word, ""]
        finer[-1] = gap
    return finer


class Tokeniser:
    """Numbers the types that it meets."""

    def __init__(self) -> None:
        self.types: dict[Type, int] = defaultdict(count().__next__)

    def plain(self, sentences: Sequence[str]) -> Tokenised:
        text = "\n".join(sentences)
        # Gaps and words alternate, so their summed lengths give offsets with no match objects.
        pieces = _gaps_and_words(text)
        starts = np.fromiter(map(len, pieces), np.int64).cumsum()[:-1:2]
        sentence_starts = np.cumsum([0] + [len(sentence) + 1 for sentence in sentences])
        counts = np.diff(np.searchsorted(starts, sentence_starts))
        types = np.fromiter(map(self.types.__getitem__, pieces[1::2]), np.int32)
        return Tokenised(
            types, (starts - np.repeat(sentence_starts[:-1], counts)).astype("i4"), counts
        )

    def annotated(self, texts: Sequence[Annotated]) -> Tokenised:
        numbers = (np.fromiter(map(self.types.__getitem__, t.words), np.int32) for t in texts)
        return Tokenised(
            np.concatenate([of[t.token_word] for of, t in zip(numbers, texts, strict=True)]),
            np.concatenate([text.token_start for text in texts]).astype("i4"),
            np.concatenate([text.token_counts for text in texts]),
        )
