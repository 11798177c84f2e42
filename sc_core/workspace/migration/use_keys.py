"""From the keys that formats 1 and 2 gave a word's uses to those that the same uses have now.

A key depends on its sentence, and format 3 splits, mends and spells sentences differently.
So each use is found in its earlier sentence, and then by its neighbours in today's corpus.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.source import Source
from sc_core.corpus.tokens import word_spans, words_in
from sc_core.corpus.uses import Uses, places_around, use_keys
from sc_core.runtime.memory import remembered
from sc_core.workspace.migration.earlier_sentences import earlier_hash, earlier_sentences

# So many words on each side identify a use.
_NEIGHBOURS = 12
# Tags and lemmas once stood between them as words, and pushed them up to so many times as far.
_SPREAD = 5
_LONGEST_PHRASE, _SHORTLIST = 5, 30
# With fewer of its neighbours, what was taken for a use was in a header or a column of lemmas.
_LEAST_LIKENESS = 0.6

# The words before a use and those after it, the nearest first.
Sides = list[list[str]]


@remembered(32)
def moved_keys(source: Source, corpus: Corpus, word: str, keys: frozenset[int]) -> dict[int, int]:
    """Map those of the stored `keys` whose uses now have other keys."""
    uses = find(corpus, Query.of(word)).uses
    missing = keys.difference(uses.keys.tolist())
    if not missing or not len(uses):
        return {}
    forms = np.array(["".join(words_in(fold(p.parts()[1]))) for p in uses.passages()])
    # A last, empty word stands beyond a document's edge.
    words, numbers = np.unique(
        np.array([*map(fold, corpus.forms), ""], object), return_inverse=True
    )
    around, number_of = numbers[_neighbours(uses)], {word: n for n, word in enumerate(words)}
    moved: dict[int, int] = {}
    for key, form, earlier in _earlier_uses(source, corpus.language, set(forms.tolist()), missing):
        was_near = np.zeros(len(words), bool)
        was_near[[0, *(number_of.get(each, 0) for side in earlier for each in side)]] = True
        shared = np.where(forms == form, was_near[around].sum(axis=(1, 2)), -1)
        likeness, row = max(
            (_likeness(earlier, [list(filter(None, side)) for side in words[around[row]]]), row)
            for row in np.argsort(-shared)[:_SHORTLIST]
            if forms[row] == form
        )
        if likeness >= _LEAST_LIKENESS:
            moved.setdefault(key, int(uses.keys[row]))
    return moved


def _neighbours(uses: Uses) -> NDArray[np.int32]:
    """Return the types around each use, shape (uses, 2 sides, neighbours), or -1 past an edge."""
    corpus, places = uses.corpus, places_around(uses, _NEIGHBOURS)
    low, high = (
        corpus.token_edges[np.searchsorted(corpus.sentence_document, uses.document_numbers + n)]
        for n in (0, 1)
    )
    is_inside = (places >= low[:, None, None]) & (places < high[:, None, None])
    return np.where(is_inside, corpus.token_type[places * is_inside], -1)


def _earlier_uses(
    source: Source, language: str, forms: set[str], keys: frozenset[int]
) -> Iterator[tuple[int, str, Sides]]:
    """Find the places that had these keys, and yield each with its form and its neighbours."""
    beginnings = {form[:length] for form in forms for length in range(1, len(form) + 1)}
    for sentences in earlier_sentences(source, language):
        for number, sentence in enumerate(sentences):
            for start, end, form in _places(sentence, forms, beginnings):
                hashes = np.array([earlier_hash(sentence)], np.uint64)
                if (key := int(use_keys(hashes, np.array([[start, end]]))[0])) in keys:
                    before = " ".join([*sentences[:number][-_NEIGHBOURS:], sentence[:start]])
                    after = " ".join([sentence[end:], *sentences[number + 1 :][:_NEIGHBOURS]])
                    left, right = (words_in(fold(each)) for each in (before[-999:], after[:999]))
                    yield key, form, [each[: _SPREAD * _NEIGHBOURS] for each in (left[::-1], right)]


def _places(sentence: str, forms: set[str], beginnings: set[str]) -> Iterator[tuple[int, int, str]]:
    if beginnings.isdisjoint(words_in(fold(sentence))):
        return
    spans = word_spans(sentence)
    words = [fold(sentence[start:end]) for start, end in spans]
    for first in (n for n, word in enumerate(words) if word in beginnings):
        for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
            if (form := "".join(words[first : last + 1])) in forms:
                yield spans[first][0], spans[last][1], form


def _likeness(earlier: Sides, now: Sides) -> float:
    """Add the share of a use's neighbours that were near before to the share that were in place."""
    pairs = list(zip(earlier, now, strict=True))
    # The nearest count in every reach, so that a use is told from one a few words away.
    shares = [
        LCSseq.similarity(old[: _SPREAD * reach], new[:reach]) / len(new[:reach])
        for old, new in pairs
        for reach in (1, 2, 4, _NEIGHBOURS)
        if new
    ]
    in_place = sum(a == b for old, new in pairs for a, b in zip(old, new, strict=False))
    return (sum(shares) / len(shares) if shares else 1) + in_place / (2 * _NEIGHBOURS)
