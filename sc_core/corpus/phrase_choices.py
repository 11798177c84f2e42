"""The phrases that the user sets aside or brings back."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import fold
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.tokens import words_in
from sc_core.corpus.uses import Uses
from sc_core.corpus.word_types import joined, lemmas_of, types_of
from sc_core.runtime.memory import remembered


class PhraseChoices(NamedTuple):
    """The user's own decisions, as phrases that can be searched for."""

    set_aside: tuple[str, ...] = ()
    bring_back: tuple[str, ...] = ()

    def touching(self, word: str, periods: Sequence[Period]) -> "PhraseChoices":
        """Keep the phrases that a word can be part of."""

        def touches(phrase: str) -> bool:
            return not word.isalpha() or any(
                fold(word) in _words_of(p.corpus, phrase) for p in periods
            )

        return PhraseChoices(*(tuple(filter(touches, phrases)) for phrases in self))


def inside_phrase(uses: Uses, phrase: str) -> NDArray[np.bool_]:
    """Mark the uses that lie within an occurrence of a phrase."""
    starts, ends = _places(uses.corpus, phrase)
    sentence, start, end = uses.spans.T
    latest = np.searchsorted(starts, sentence << 32 | start, side="right")
    return np.asarray(np.append(0, ends)[latest] >= (sentence << 32 | end))


@remembered(64)
def _words_of(corpus: Corpus, phrase: str) -> set[str]:
    """List every form and lemma that can stand in an occurrence of a phrase."""
    found = (types_of(corpus, word, exact) for word in words_in(phrase) for exact in (False, True))
    types = joined(list(found))
    return {fold(each) for n in types for each in (corpus.forms[n], *lemmas_of(corpus, n))}


@remembered(64)
def _places(corpus: Corpus, phrase: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    sentence, start, end = find(corpus, Query.of(phrase)).uses.spans.T
    order = np.lexsort((start, sentence))
    return (sentence << 32 | start)[order], (sentence << 32 | end)[order]
