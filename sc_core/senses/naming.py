"""The words that set one sense apart from a word's others."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sc_core.corpus.language import fold, modernise
from sc_core.corpus.tokens import words_in
from sc_core.corpus.vocabulary import common_words, is_content_word

_WORDS_EACH_SIDE = 5
_CHARACTERS_EACH_SIDE = 100
_LISTED = 5
_STEM = 6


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


def distinctive_substitutes(senses: Sequence[Sequence[Mapping[str, float]]]) -> list[list[str]]:
    """List for each sense the substitutes that are likelier there than in any other sense.

    Each use is given as its likely substitutes, with their probabilities.
    """
    votes: list[dict[str, float]] = []
    for uses in senses:
        proposed = Counter(word for use in uses for word in use)
        # The root keeps one very sure guess from outvoting many uses.
        votes.append(
            {
                word: sum(use.get(word, 0) ** 0.5 for use in uses) / len(uses)
                for word, count in proposed.items()
                if count > 1
            }
        )

    def lead(tally: dict[str, float], word: str) -> float:
        return (
            tally[word]
            - max((other.get(word, 0) for other in votes if other is not tally), default=0) / 2
        )

    return [_leading({word: lead(tally, word) for word in tally}) for tally in votes]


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
