"""The words and phrases that set one sense apart from a word's others."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from sc_core.corpus.language import fold, modernise
from sc_core.corpus.tokens import word_spans, words_in
from sc_core.corpus.vocabulary import common_words, is_content_word

_WORDS_EACH_SIDE = 5
_CHARACTERS_EACH_SIDE = 100
_LISTED = 5
_STEM = 6
_PHRASE_REACH = 3
_UNBROKEN = regex.compile(r"[\p{L}\p{M}\p{N}\s'’-]*")


def collocates(senses: Sequence[Iterable[Sequence[str]]], language: str) -> list[list[str]]:
    """List for each sense the content words that are unusually often near its uses.

    Each use is given as (left, word, right).
    """
    written = [
        [_near(left, word, right, language) for left, word, right in uses] for uses in senses
    ]
    # Capitals sort first, so a word keeps its own only if it is never without.
    spelling = {
        fold(w): w for w in sorted({w for sense in written for words in sense for w in words})
    }
    near = [[{spelling[fold(w)] for w in words} for words in sense] for sense in written]
    counts = [Counter(word for words in sense for word in words) for sense in near]
    everywhere, uses = sum(counts, Counter[str]()), sum(map(len, near))

    def undue(tally: Counter[str], size: int) -> dict[str, float]:
        return {
            word: count
            * math.log(count / size / ((everywhere[word] - count + 0.5) / (uses - size + 50)))
            for word, count in tally.items()
            if count > 1
        }

    return [_leading(undue(tally, len(sense))) for tally, sense in zip(counts, near, strict=True)]


def typical_phrases(senses: Sequence[Sequence[Sequence[str]]], language: str) -> list[str]:
    """Find for each sense a short phrase that it has often, and the other senses seldom.

    Each use is given as (left, word, right), the most typical first.
    """
    phrases = [[p for use in uses for p in _phrases(use, language)] for uses in senses]
    counts = [Counter(map(fold, of_sense)) for of_sense in phrases]
    everywhere = sum(counts, Counter[str]())

    def best(of_sense: list[str], tally: Counter[str]) -> str:
        # Of equally good ones, the first is from the most typical use.
        top = max(map(fold, of_sense), key=lambda p: tally[p] ** 3 / everywhere[p] ** 2, default="")
        # Capitals sort first, so a phrase keeps its own only if it is never without.
        return max((phrase for phrase in of_sense if fold(phrase) == top), default="")

    return list(map(best, phrases, counts))


def _phrases(use: Sequence[str], language: str) -> list[str]:
    """Quote a use up to the next content word on each side, within its clause."""
    left, word, right = use
    before, after = (
        _UNBROKEN.match(text[:_CHARACTERS_EACH_SIDE])[0] for text in (left[::-1], right)
    )
    before = before[::-1]

    def content(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(a, b) for a, b in spans[:_PHRASE_REACH] if is_content_word(text[a:b], language)]

    found = [word + after[:end] for _, end in content(after, word_spans(after))[:1]]
    found += [before[start:] + word for start, _ in content(before, word_spans(before)[::-1])[:1]]
    return [modernise(" ".join(phrase.split())) for phrase in sorted(found, key=len)]


def _near(left: str, word: str, right: str, language: str) -> set[str]:
    """Collect the content words within a few words of a use."""
    before = words_in(left[-_CHARACTERS_EACH_SIDE:])[-_WORDS_EACH_SIDE:]
    after = words_in(right[:_CHARACTERS_EACH_SIDE])[:_WORDS_EACH_SIDE]
    common = common_words(language)
    return {
        modernise(each)
        for each in before + after
        if fold(each) != fold(word) and fold(each) not in common and is_content_word(each, language)
    }


def _leading(scores: dict[str, float]) -> list[str]:
    """List the best-scoring words. Of those that begin alike (matter, matters), keep the best."""
    best: dict[str, str] = {}
    for word in sorted((w for w in scores if scores[w] > 0), key=lambda w: (-scores[w], w)):
        best.setdefault(fold(word).removesuffix("s")[:_STEM], word)
    return list(best.values())[:_LISTED]
