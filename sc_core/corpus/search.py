"""Finding the uses that a query asks for, as far as that can be done without a model."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.classes import ANY_CLASS, WordClass, as_bits, class_of_tags
from sc_core.corpus.index import Corpus, Spans
from sc_core.corpus.language import capitalises_nouns, fold
from sc_core.corpus.query import Query, Spelling
from sc_core.corpus.tags import is_tagged, own_classes
from sc_core.corpus.tokens import word_spans
from sc_core.corpus.uses import Uses
from sc_core.corpus.word_types import Types, joined, types_of
from sc_core.runtime.memory import remembered


class Candidates(NamedTuple):
    """The places that may be uses of a word. A doubtful one is a use only in some classes."""

    uses: Uses
    # For each, the classes in which it is a use, as bits.
    classes: NDArray[np.int64]

    @property
    def is_doubtful(self) -> NDArray[np.bool_]:
        return np.asarray(self.classes != ANY_CLASS)

    def where(self, rows: NDArray[np.bool_] | NDArray[np.integer]) -> "Candidates":
        return Candidates(self.uses[rows], self.classes[rows])


def find(corpus: Corpus, query: Query) -> Candidates:
    """Find the uses that the corpus marks as this word, or else all its forms."""
    found = [_find_spelling(corpus, spelling) for spelling in query.spellings]
    spans, classes = (np.concatenate(parts) for parts in zip(*found, strict=True))
    if len(found) > 1 or is_tagged(corpus):
        # Spellings can overlap, and so can the words of one annotated token.
        places = spans[:, 0] << 32 | spans[:, 1]
        _, first, number = np.unique(places, return_index=True, return_inverse=True)
        spans, every, classes = spans[first], classes, classes[first]
        np.bitwise_or.at(classes, number, every)
    return Candidates(Uses(corpus, spans), classes)


def is_marked(corpus: Corpus, query: Query) -> bool:
    """Tell whether the corpus points out this word's uses itself."""
    return all(fold(spelling.written) in _marked(corpus) for spelling in query.spellings)


def usual_types(corpus: Corpus, query: Query) -> list[int] | None:
    """List the types whose likeliest lemma is the query, if that is a single, plain word."""
    first, *others = query.spellings
    if corpus.marked or is_tagged(corpus) or others or first.word_class:
        return None
    types, word = types_of(corpus, first.lemma, first.is_exact), fold(first.lemma)
    usual = [n for n, bits in types.items() if bits == ANY_CLASS or fold(corpus.lemmas[n]) == word]
    return usual if types else None


def lemma_of(corpus: Corpus, word: str) -> str:
    """Return a form's likeliest lemma in lower case, or the word itself if the corpus lacks it."""
    types = types_of(corpus, word, is_exact=True)
    return fold(corpus.lemmas[next(iter(types))] if types else word)


def _find_spelling(corpus: Corpus, spelling: Spelling) -> tuple[Spans, NDArray[np.int64]]:
    if marked := _marked(corpus).get(fold(spelling.written)):
        return np.array(marked, np.int64), np.full(len(marked), ANY_CLASS)
    # A corpus's own lemmas can hold anything, such as New York or plane_nn.
    if types := types_of(corpus, spelling.written):
        return _find_types(corpus, types)
    if types := types_of(corpus, spelling.lemma, spelling.is_exact):
        return _find_types(corpus, _of_class(corpus, types, spelling.word_class))
    spans = _find_phrase(corpus, spelling.lemma, spelling.is_exact)
    spans = spans[:0] if spelling.word_class else spans
    return spans, np.full(len(spans), ANY_CLASS)


def _of_class(corpus: Corpus, types: Types, tag: str) -> Types:
    if not tag:
        return types
    wanted, own = class_of_tags(tag), own_classes(corpus)
    # NOUN serves every tag set, but a narrower tag such as NNS means itself. So does a
    # benchmark's part_nn, which must not be found in the contexts of its other words.
    is_general = tag.upper() in WordClass.__members__
    if (is_tagged(corpus) or corpus.marked) and not is_general:
        tags = {number: corpus.tags[number].lower().split() for number in types}
        return {n: types[n] for n in types if any(each.startswith(tag) for each in tags[n])}
    if own is not None:
        return {number: types[number] for number in types if own[number] == wanted}
    bits = as_bits([wanted, WordClass.PROPN] if wanted == WordClass.NOUN else [wanted])
    is_understood = is_general or wanted != WordClass.OTHER
    return {n: types[n] & bits for n in types if types[n] & bits and is_understood}


def _find_types(corpus: Corpus, types: Types) -> tuple[Spans, NDArray[np.int64]]:
    numbers = sorted(types)
    positions = corpus.positions(numbers)
    spans, places = corpus.spans(positions), np.searchsorted(numbers, corpus.token_type[positions])
    classes = np.array([types[number] for number in numbers], np.int64)[places]
    if capitalises_nouns(corpus.language):
        # After a word and a space, or a comma too, a capital can only be a noun's.
        before = corpus.spans(np.maximum(positions - 1, 0))
        gap = spans[:, 1] - before[:, 2]
        is_inside = (before[:, 0] == spans[:, 0]) & (gap > 0) & (gap <= 2)
        has_readings = np.array([number in corpus.readings for number in numbers], bool)[places]
        is_noun = is_inside & has_readings
        classes[is_noun] = np.where(classes[is_noun] & as_bits([WordClass.NOUN]), ANY_CLASS, 0)
    return spans[classes != 0], classes[classes != 0]


def _find_phrase(corpus: Corpus, phrase: str, is_exact: bool) -> Spans:
    """Find a phrase's words in a row, with a space or a hyphen wherever it has a gap."""
    parts = word_spans(phrase)
    types = [
        list(joined([types_of(corpus, phrase[start:end], exact) for exact in {is_exact, True}]))
        for start, end in parts
    ]
    positions = corpus.positions(types[0] if parts else [])
    positions = positions[positions <= len(corpus.token_type) - len(parts)]
    for step in range(1, len(parts)):
        positions = positions[np.isin(corpus.token_type[positions + step], types[step])]
    spans = corpus.spans(positions)
    adjacent = np.ones(len(spans), bool)
    for step in range(1, len(parts)):
        following, gap = corpus.spans(positions + step), phrase[parts[step - 1][1] : parts[step][0]]
        adjacent &= following[:, 0] == spans[:, 0]
        adjacent &= following[:, 1] - spans[:, 2] <= len(gap)
        if gap == "-":
            # to-day is not "to day".
            rows = np.flatnonzero(adjacent)
            adjacent[rows] = [corpus.sentences[n][end] != " " for n, _, end in spans[rows].tolist()]
        spans[:, 2] = following[:, 2]
    return spans[adjacent]


@remembered(4)
def _marked(corpus: Corpus) -> dict[str, list[list[int]]]:
    """Map each spelling of a word that the corpus marks to its spans."""
    found_by: dict[str, list[list[int]]] = defaultdict(list)
    for word, spans in corpus.marked.items():
        # Benchmarks tag their words, and plane should find plane_nn.
        for spelling in {fold(word), fold(word.rsplit("_", 1)[0])}:
            found_by[spelling] += spans
    return dict(found_by)
