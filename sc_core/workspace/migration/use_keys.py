"""From the keys that formats 1 and 2 gave a word's uses to those that the same uses have now.

A key depends on its sentence, and format 3 splits, mends and spells sentences differently.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import LCSseq

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.source import Source
from sc_core.corpus.tokens import word_spans, words_in
from sc_core.corpus.uses import Uses, use_keys
from sc_core.runtime.memory import remembered
from sc_core.workspace.migration.earlier_sentences import earlier_hash, earlier_sentences

# So many words on each side identify a use. Tags and lemmas once stood between them as words.
_NEIGHBOURS, _EARLIER_NEIGHBOURS = 12, 48

# The words before a use and those after it, the nearest first.
Sides = tuple[list[str], list[str]]


@remembered(32)
def moved_keys(source: Source, corpus: Corpus, word: str, keys: frozenset[int]) -> dict[int, int]:
    """Map those of the stored `keys` whose uses now have other keys."""
    uses = find(corpus, Query.of(word)).uses
    missing = keys.difference(uses.keys.tolist())
    if not missing or not len(uses):
        return {}
    by_form = defaultdict(list)
    for key, passage, sides in zip(uses.keys.tolist(), uses.passages(), _sides(uses), strict=True):
        by_form[_spelling(passage.parts()[1])].append((key, sides))
    moved: dict[int, int] = {}
    for key, form, earlier in _earlier_uses(source, corpus.language, set(by_form), missing):
        if key not in moved:
            share, _, best = max((*_likeness(earlier, sides), new) for new, sides in by_form[form])
            # What was taken for a use may have been a lemma column, or a header.
            if share >= 0.6:
                moved[key] = best
    return moved


def _spelling(written: str) -> str:
    return "".join(words_in(fold(written)))


def _sides(uses: Uses) -> Iterator[Sides]:
    corpus = uses.corpus
    edges = corpus.token_edges[np.searchsorted(corpus.sentence_document, uses.document_numbers)]
    ends = np.searchsorted(corpus.sentence_document, uses.document_numbers, "right")
    lasts = corpus.positions_at(uses.spans[:, 0], uses.spans[:, 2] - 1)
    for at, last, low, high in zip(
        uses.positions, lasts, edges, corpus.token_edges[ends], strict=True
    ):
        before = corpus.token_type[max(low, at - _NEIGHBOURS) : at][::-1]
        after = corpus.token_type[last + 1 : min(high, last + 1 + _NEIGHBOURS)]
        yield [fold(corpus.forms[n]) for n in before], [fold(corpus.forms[n]) for n in after]


def _earlier_uses(
    source: Source, language: str, forms: set[str], keys: frozenset[int]
) -> Iterator[tuple[int, str, Sides]]:
    """Find the places that had these keys, and yield each with its form and its neighbours."""
    beginnings = {form[:length] for form in forms for length in range(1, len(form) + 1)}
    for sentences in earlier_sentences(source, language):
        for number, sentence in enumerate(sentences):
            if not any(form[:2] in fold(sentence) for form in forms):
                continue
            words = words_in(fold(sentence))
            for first in (n for n, each in enumerate(words) if each in beginnings):
                for last in range(first, min(first + 5, len(words))):
                    if (form := "".join(words[first : last + 1])) not in forms:
                        continue
                    spans = word_spans(sentence)
                    if len(spans) != len(words):
                        continue
                    place = np.array([[spans[first][0], spans[last][1]]])
                    key = int(use_keys(np.array([earlier_hash(sentence)], np.uint64), place)[0])
                    if key in keys:
                        yield key, form, _earlier_sides(sentences, number, words, first, last)


def _earlier_sides(
    sentences: list[str], number: int, words: list[str], first: int, last: int
) -> Sides:
    before = words_in(fold(" ".join(sentences[max(0, number - _NEIGHBOURS) : number])))
    after = words_in(fold(" ".join(sentences[number + 1 : number + 1 + _NEIGHBOURS])))
    reach = _EARLIER_NEIGHBOURS
    return (before + words[:first])[: -reach - 1 : -1], (words[last + 1 :] + after)[:reach]


def _likeness(earlier: Sides, now: Sides) -> tuple[float, int]:
    """Return the share of a use's neighbours that were there before, and how many were in place."""
    pairs = list(zip(earlier, now, strict=True))
    # The nearest count in every reach, so that a use is told from one a few words away.
    reaches = [(old[: 4 * n], new[:n]) for old, new in pairs for n in (1, 2, 4, _NEIGHBOURS) if new]
    shares = [LCSseq.similarity(old, new) / len(new) for old, new in reaches]
    in_place = sum(a == b for old, new in pairs for a, b in zip(old, new, strict=False))
    return float(np.mean(shares or [1.0])), in_place
