"""Which words to rank when the user names none."""

from collections import Counter
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

import numpy as np
import stopwords

from sc_core.corpus.period import Period
from sc_core.corpus.tokens import UNSPACED, WORD
from sc_core.corpus.uses import Uses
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
def shared_vocabulary(periods: tuple[Period, ...], min_count: int) -> list[str]:
    """List the content words with `min_count` uses in every period, most frequent first."""
    lemmas = [lemma_counts(period) for period in periods]
    shared, spelling = reduce(and_, (each.counts for each in lemmas)), lemmas[0].spelling
    language = periods[0].corpus.language
    return [
        spelling[lemma]
        for lemma in sorted(shared, key=lambda lemma: (-shared[lemma], lemma))
        if shared[lemma] >= min_count and is_content_word(lemma, language)
    ]


def are_characters(words: list[str]) -> bool:
    """Tell whether a vocabulary is only the single characters of a script without spaces."""
    unspaced = [word for word in words if UNSPACED.match(word)]
    return 2 * len(unspaced) > len(words) and all(len(WORD.findall(word)) == 1 for word in unspaced)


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
    too_short = lemma.isascii() and len(lemma) < 3
    has_digit = any(character.isdigit() for character in lemma)
    return not (too_short or has_digit or lemma.lower() in function_words(language))


@lru_cache(maxsize=8)
def function_words(language: str) -> frozenset[str]:
    return frozenset(stopwords.safe_get_stopwords(language))


@lru_cache(maxsize=8)
def common_words(language: str) -> frozenset[str]:
    """Return a far longer stop list than `function_words`.

    It holds words such as web and tip, so it is only ever a filter.
    """
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


class Lemmas(NamedTuple):
    """By lower-case lemma: its count, and the commonest way in which it is written."""

    counts: Counter[str]
    spelling: dict[str, str]


@remembered(8)
def lemma_counts(period: Period) -> Lemmas:
    written: Counter[str] = Counter()
    for lemma, count in zip(period.corpus.lemmas, period.type_counts.tolist(), strict=True):
        written[lemma] += count
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for lemma, count in written.most_common():
        counts[lemma.lower()] += count
        spelling.setdefault(lemma.lower(), lemma)
    return Lemmas(counts, spelling)
