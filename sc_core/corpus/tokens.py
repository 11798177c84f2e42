"""Splitting sentences into words, keeping each word's place."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sc_core.corpus.document import Annotated

# Scripts written without spaces: a character is a token, so that any word is a phrase of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
# Hyphens and apostrophes part words (cell-phone, cell's, l'homme), but won't is no use of won.
_SPACED_WORD = regex.compile(r"([\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]t\b)?)")
WORD = regex.compile(
    rf"(?V1)([[\p{{L}}\p{{N}}]&&[{_UNSPACED}]]\p{{M}}*"
    rf"|[\p{{L}}\p{{N}}][\p{{M}}[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]]*(?:['’]t\b)?)"
)
_BEYOND_THE_WEST = regex.compile("[\u0e00-\u1fff\u2e80-\U0010ffff]")


# A form, or an annotated form, lemma and tags.
Type = str | tuple[str, str, str]


class Tokenised(NamedTuple):
    # For each token, the number of its type and its place in its sentence.
    type: NDArray[np.int32]
    start: NDArray[np.int32]
    # For each sentence, how many tokens it has.
    counts: NDArray[np.int64]


class Tokeniser:
    """Numbers the types that it meets."""

    def __init__(self) -> None:
        self.types: dict[Type, int] = defaultdict(count().__next__)

    def plain(self, sentences: Sequence[str]) -> Tokenised:
        text = "\n".join(sentences)
        # The same words, found faster.
        pattern = WORD if _BEYOND_THE_WEST.search(text) else _SPACED_WORD
        # Gaps and words alternate, so their summed lengths give offsets with no match objects.
        pieces = pattern.split(text)
        starts = np.fromiter(map(len, pieces), np.int64).cumsum()[:-1:2]
        sentence_starts = np.cumsum([0] + [len(sentence) + 1 for sentence in sentences])
        counts = np.diff(np.searchsorted(starts, sentence_starts))
        types = np.fromiter(map(self.types.__getitem__, pieces[1::2]), np.int32)
        return Tokenised(
            types, (starts - np.repeat(sentence_starts[:-1], counts)).astype("i4"), counts
        )

    def annotated(self, sentences: Sequence[Annotated]) -> Tokenised:
        tokens = [token for sentence in sentences for token in sentence.tokens]
        return Tokenised(
            np.array([self.types[token.form, token.lemma, token.tags] for token in tokens], "i4"),
            np.array([token.start for token in tokens], "i4"),
            np.array([len(sentence.tokens) for sentence in sentences], np.int64),
        )
