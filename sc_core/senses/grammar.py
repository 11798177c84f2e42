"""What a use's inflection and syntax are, and how far they alone tell two groups apart."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.language import fold
from sc_core.corpus.tokens import word_spans
from sc_core.corpus.vocabulary import function_words

# A row for each use, with numbers for its form, for what precedes it and for what follows it.
Grammar = NDArray[np.intp]

_CHARACTERS_EACH_SIDE = 30


def grammar_of(uses: Iterable[Sequence[str]], language: str) -> Grammar:
    """Describe uses that are given as (left, word, right)."""
    closed = function_words(language)

    def neighbour(text: str, is_before: bool) -> str:
        spans = word_spans(text)
        start, end = spans[-1 if is_before else 0] if spans else (0, 0)
        if not spans or (text[end:] if is_before else text[:start]).strip():
            return "a break"
        return word if (word := fold(text[start:end])) in closed else "a content word"

    rows = [
        (
            fold(word),
            neighbour(left[-_CHARACTERS_EACH_SIDE:], True),
            neighbour(right[:_CHARACTERS_EACH_SIDE], False),
        )
        for left, word, right in uses
    ]
    return np.unique(rows, return_inverse=True)[1].reshape(-1, 3)


def explained(grammar: Grammar, is_first: NDArray[np.bool_]) -> float:
    """Tell how well one trait predicts each use's group from the other uses: 0 to 1."""
    group, best = is_first.astype(int), 0.0
    sizes = np.bincount(group)
    for trait in grammar.T:
        counts = np.zeros((trait.max() + 1, 2))
        np.add.at(counts, (trait, group), 1)
        here = (counts[trait, group] - 1) / np.maximum(sizes[group] - 1, 1)
        there = counts[trait, 1 - group] / sizes[1 - group]
        best = max(best, (np.bincount(group, np.sign(here - there)) / sizes).mean())
    return best
