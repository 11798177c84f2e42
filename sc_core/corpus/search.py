"""Finding a word: a form or lemma, a phrase, variants (gay|gaye) or with a tag (record_NOUN)."""

import re
from collections import defaultdict

import numpy as np

from sc_core.corpus.index import Corpus, Spans
from sc_core.corpus.language import fold
from sc_core.corpus.tokens import WORD
from sc_core.runtime.memory import remembered

_TAGGED = re.compile(r"(.+)[_/:]([a-z][a-z0-9$]*)")
# So that one name serves the Universal, Penn, CLAWS and STTS tag sets alike.
_TAG_PREFIXES = {
    "noun": ("noun", "nn", "nom"),
    "verb": ("verb", "vb", "vv", "ver"),
    "adj": ("adj", "jj", "aj"),
    "adv": ("adv", "rb", "av"),
}


def find(corpus: Corpus, word: str) -> Spans:
    """The word's marked uses if it has any; else its own spelling and its inflected forms."""
    variants = [variant.strip() for variant in fold(word).split("|")]
    found = [_find_variant(corpus, variant) for variant in variants]
    spans = np.concatenate(found)
    # Variants can overlap, and so can the words of one annotated token.
    return _distinct(spans) if len(found) > 1 or _is_tagged(corpus) else spans


def lemma_of(corpus: Corpus, word: str) -> str:
    """In lower case; the word itself where the corpus has no such form."""
    types = _types(corpus).get(fold(word))
    return fold(corpus.lemmas[types[0]] if types else word)


def without_tag(word: str) -> str:
    return word[: len(tagged[1])] if (tagged := _TAGGED.fullmatch(word.lower())) else word


def needs_tags(corpus: Corpus, word: str) -> bool:
    """Whether the word asks for a part of speech that this corpus cannot give."""
    return bool(_TAGGED.fullmatch(fold(word))) and not (_is_tagged(corpus) or corpus.marked)


def _find_variant(corpus: Corpus, word: str) -> Spans:
    if word in _marked(corpus):
        return np.array(_marked(corpus)[word], np.int64)
    types, tagged = _types(corpus), _TAGGED.fullmatch(word)
    if word in types:
        return corpus.spans(corpus.positions(types[word]))
    if tagged:
        wanted = _TAG_PREFIXES.get(tagged[2], tagged[2])
        own = [
            t
            for t in types.get(tagged[1], ())
            if any(tag.startswith(wanted) for tag in corpus.tags[t].lower().split())
        ]
        return corpus.spans(corpus.positions(own))
    return _find_phrase(corpus, word)


def _find_phrase(corpus: Corpus, phrase: str) -> Spans:
    """Its words in a row, with a space or a hyphen between them where the phrase has a gap."""
    parts, types = list(WORD.finditer(phrase)), _types(corpus)
    positions = corpus.positions(types.get(parts[0][0], []) if parts else [])
    positions = positions[positions <= len(corpus.token_type) - len(parts)]
    for step, part in enumerate(parts[1:], 1):
        positions = positions[np.isin(corpus.token_type[positions + step], types.get(part[0], []))]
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
    found_by = defaultdict(list)
    for number, (form, lemma) in enumerate(zip(corpus.forms, corpus.lemmas, strict=True)):
        for spelling in {fold(form), lemma.lower()}:
            found_by[spelling].append(number)
    return dict(found_by)


@remembered(4)
def _marked(corpus: Corpus) -> dict[str, list[list[int]]]:
    found_by: dict[str, list[list[int]]] = defaultdict(list)
    for word, spans in corpus.marked.items():
        # Benchmarks tag their words, and plane should find plane_nn.
        for spelling in {fold(word), fold(word.rsplit("_", 1)[0])}:
            found_by[spelling] += spans
    return dict(found_by)
