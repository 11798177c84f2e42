"""Finding the uses that a query asks for."""

from collections import defaultdict

import numpy as np

from sc_core.corpus.index import Corpus, Spans
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query, Spelling
from sc_core.corpus.tokens import WORD
from sc_core.runtime.memory import remembered

# So that one name serves the Universal, Penn, CLAWS and STTS tag sets alike.
_TAG_PREFIXES = {
    "noun": ("noun", "nn", "nom"),
    "verb": ("verb", "vb", "vv", "ver"),
    "adj": ("adj", "jj", "aj"),
    "adv": ("adv", "rb", "av"),
}


def find(corpus: Corpus, query: Query) -> Spans:
    """Find the uses that the corpus marks as this word, or else all its forms."""
    found = [_find_spelling(corpus, spelling) for spelling in query.spellings]
    spans = np.concatenate(found)
    # Spellings can overlap, and so can the words of one annotated token.
    return _distinct(spans) if len(found) > 1 or _is_tagged(corpus) else spans


def plain_types(corpus: Corpus, query: Query) -> list[int] | None:
    """List the types whose tokens are exactly the query's uses, if there are such."""
    if corpus.marked or _is_tagged(corpus) or len(query.spellings) > 1:
        return None
    return _types(corpus).get(query.spellings[0].written)


def lemma_of(corpus: Corpus, word: str) -> str:
    """Return a form's lemma in lower case, or the word itself if the corpus lacks it."""
    types = _types(corpus).get(fold(word))
    return fold(corpus.lemmas[types[0]] if types else word)


def needs_tags(corpus: Corpus, query: Query) -> bool:
    """Tell whether a query asks for a word class that this corpus cannot give."""
    return query.has_word_class and not (_is_tagged(corpus) or corpus.marked)


def _find_spelling(corpus: Corpus, spelling: Spelling) -> Spans:
    if spelling.written in _marked(corpus):
        return np.array(_marked(corpus)[spelling.written], np.int64)
    if spelling.written in _types(corpus):
        return corpus.spans(corpus.positions(_types(corpus)[spelling.written]))
    if spelling.word_class:
        wanted = _TAG_PREFIXES.get(spelling.word_class, spelling.word_class)
        types = [
            number
            for number in _types_of(corpus, spelling.lemma, spelling.is_exact)
            if any(tag.startswith(wanted) for tag in corpus.tags[number].lower().split())
        ]
        return corpus.spans(corpus.positions(types))
    return _find_phrase(corpus, spelling.lemma, spelling.is_exact)


def _types_of(corpus: Corpus, word: str, is_exact: bool) -> list[int]:
    types = _types(corpus).get(word, [])
    return [n for n in types if fold(corpus.forms[n]) == word] if is_exact else types


def _find_phrase(corpus: Corpus, phrase: str, is_exact: bool) -> Spans:
    """Find a phrase's words in a row, with a space or a hyphen wherever it has a gap."""
    parts = list(WORD.finditer(phrase))
    types = [_types_of(corpus, part[0], is_exact) for part in parts]
    positions = corpus.positions(types[0] if parts else [])
    positions = positions[positions <= len(corpus.token_type) - len(parts)]
    for step in range(1, len(parts)):
        positions = positions[np.isin(corpus.token_type[positions + step], types[step])]
    spans = corpus.spans(positions)
    adjacent = np.ones(len(spans), bool)
    for step in range(1, len(parts)):
        following, gap = corpus.spans(positions + step), parts[step].start() - parts[step - 1].end()
        adjacent &= (following[:, 0] == spans[:, 0]) & (following[:, 1] - spans[:, 2] <= gap)
        spans[:, 2] = following[:, 2]
    return spans[adjacent]


def _distinct(spans: Spans) -> Spans:
    return spans[np.unique(spans[:, 0] << 32 | spans[:, 1], return_index=True)[1]]


@remembered(4)
def _is_tagged(corpus: Corpus) -> bool:
    return any(corpus.tags)


@remembered(4)
def _types(corpus: Corpus) -> dict[str, list[int]]:
    """Map each lower-case form and lemma to the numbers of its types."""
    found_by = defaultdict(list)
    for number, (form, lemma) in enumerate(zip(corpus.forms, corpus.lemmas, strict=True)):
        for spelling in {fold(form), lemma.lower()}:
            found_by[spelling].append(number)
    return dict(found_by)


@remembered(4)
def _marked(corpus: Corpus) -> dict[str, list[list[int]]]:
    """Map each spelling of a word that the corpus marks to its spans."""
    found_by: dict[str, list[list[int]]] = defaultdict(list)
    for word, spans in corpus.marked.items():
        # Benchmarks tag their words, and plane should find plane_nn.
        for spelling in {fold(word), fold(word.rsplit("_", 1)[0])}:
            found_by[spelling] += spans
    return dict(found_by)
