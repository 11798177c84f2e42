"""Which words to rank when the user names none."""

from collections import Counter
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

import numpy as np
import stopwords

from sc_core.corpus.classes import CONTENT
from sc_core.corpus.language import capitalises_nouns, fold
from sc_core.corpus.lexicon import lexicon
from sc_core.corpus.period import Period
from sc_core.corpus.tags import own_classes
from sc_core.corpus.uses import Uses
from sc_core.corpus.word_types import lemmas_of
from sc_core.runtime.memory import remembered

# A word must be this common to be ranked unasked, so that small corpora still have a
# vocabulary and large ones are not mostly rare words.
_USES_PER_MILLION = 50
_ALWAYS_ENOUGH = 20
_SENTENCES_FOR_CONTENT = 1000


def usual_min_count(periods: tuple[Period, ...], min_uses: int) -> int:
    """Return how many uses a word needs in each period to be ranked unasked."""
    tokens = min(period.distinct_token_count for period in periods)
    return max(min_uses, min(_ALWAYS_ENOUGH, round(tokens * _USES_PER_MILLION / 1e6)))


@remembered(32)
def possible_vocabulary(periods: tuple[Period, ...], min_count: int) -> list[str]:
    """List the lemmas that may be content words with `min_count` uses in every period.

    The most frequent is first. Only a tagger can tell which of them really are.
    """
    language, lemmas = periods[0].corpus.language, list(map(_possible_lemmas, periods))
    closed = lexicon(language).function_words
    shared = _shared(lemmas, min_count)
    # A noun can be spelled like a function word: German Laut and laut.
    return [word for word in shared if _is_word(word) and word not in closed]


@remembered(32)
def shared_vocabulary(periods: tuple[Period, ...], min_count: int) -> list[str]:
    """List the content words with `min_count` uses in every period, as known without a tagger."""
    shared = _shared(list(map(lemma_counts, periods)), min_count)
    return [word for word in shared if is_content_word(word, periods[0].corpus.language)]


def content_uses(period: Period) -> Uses:
    """Find the content words of a fixed choice of sentences, or failing that all their words."""
    corpus, edges = period.corpus, period.corpus.token_edges
    distinct = np.flatnonzero(period.distinct_sentences)
    sentences = distinct[np.argsort(corpus.sentence_hash[distinct])[:_SENTENCES_FOR_CONTENT]]
    tokens = np.concatenate([np.arange(edges[n], edges[n + 1]) for n in sentences])
    lemmas = (corpus.lemmas[each] for each in corpus.token_type[tokens])
    content = tokens[[is_content_word(lemma, corpus.language) for lemma in lemmas]]
    return Uses(corpus, corpus.spans(content if len(content) else tokens))


def is_content_word(lemma: str, language: str) -> bool:
    """Judge a word that no tagger has seen."""
    return _is_word(lemma) and lemma.lower() not in function_words(language)


@lru_cache(maxsize=8)
def function_words(language: str) -> frozenset[str]:
    """List a treebank's function words, and those of a stop list that it does not contradict."""
    known = lexicon(language)
    return known.function_words | (
        set(stopwords.safe_get_stopwords(language)) - known.content_words
    )


@lru_cache(maxsize=8)
def common_words(language: str) -> frozenset[str]:
    """Return a far longer stop list than `function_words`.

    It holds words such as web and tip, so it is only ever a filter.
    """
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


class Lemmas(NamedTuple):
    """By lemma, whatever its letter case: its count, and the commonest way to write it."""

    counts: Counter[str]
    spelling: dict[str, str]


@remembered(8)
def lemma_counts(period: Period) -> Lemmas:
    """Count the lemmas, giving each form its likeliest."""
    written: Counter[str] = Counter()
    for lemma, count in zip(period.corpus.lemmas, period.type_counts.tolist(), strict=True):
        written[lemma] += count
    return _merged(written, keep_capitals=False)


@remembered(8)
def _possible_lemmas(period: Period) -> Lemmas:
    """Count each form under every lemma that it can have, unless its own tags rule it out."""
    corpus, counts, written = period.corpus, period.type_counts, Counter[str]()
    if (own := own_classes(corpus)) is not None:
        counts = counts * np.isin(own, CONTENT)
    for number in np.flatnonzero(counts).tolist():
        for lemma in lemmas_of(corpus, number):
            written[lemma] += int(counts[number])
    return _merged(written, capitalises_nouns(corpus.language))


def _merged(written: Counter[str], keep_capitals: bool) -> Lemmas:
    lemmas = Lemmas(Counter(), {})
    for lemma, count in written.most_common():
        key = lemma if keep_capitals else fold(lemma)
        lemmas.counts[key] += count
        lemmas.spelling.setdefault(key, lemma)
    return lemmas


def _shared(lemmas: list[Lemmas], min_count: int) -> list[str]:
    shared, spelling = reduce(and_, (each.counts for each in lemmas)), lemmas[0].spelling
    in_order = sorted(shared, key=lambda lemma: (-shared[lemma], lemma))
    return [spelling[lemma] for lemma in in_order if shared[lemma] >= min_count]


def _is_word(lemma: str) -> bool:
    too_short = lemma.isascii() and len(lemma) < 3
    return not (too_short or any(character.isdigit() for character in lemma))
