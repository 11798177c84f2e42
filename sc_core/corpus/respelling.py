"""Uses in an old spelling, rewritten so that the model does not take them for another word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage
from sc_core.corpus.lemmas import is_unknown
from sc_core.corpus.passages import LoosePassages, Readable
from sc_core.corpus.query import Query
from sc_core.corpus.spellings import sound_key
from sc_core.corpus.uses import Uses

_ENDING, _SHORTEST_STEM = 2, 3


def respelled(samples: Sequence[Uses], word: Query) -> tuple[list[Readable], NDArray[np.intp]]:
    """Put the word's dictionary form in place of each unknown form that sounds like it.

    Returns what is to be read, and where in that each of the samples' uses is.
    """
    kept, loose, is_old = list[Readable](), [], [np.empty(0, bool)]
    for uses in samples:
        corpus = uses.corpus
        unknown = corpus.unknown.intersection(uses.types.tolist())
        lemmas = (s.lemma for s in word.spellings if unknown and s.lemma.isalpha())
        lemma = next((each for each in lemmas if not is_unknown(each, corpus.language)), "")
        stem = sound_key(lemma)[: max(_SHORTEST_STEM, len(sound_key(lemma)) - _ENDING)]
        old = [n for n in unknown if lemma and sound_key(corpus.forms[n]).startswith(stem)]
        is_old.append(np.isin(uses.types, old))
        kept.append(uses[~is_old[-1]] if old else uses)
        parts = (passage.parts() for passage in uses[is_old[-1]].passages())
        loose += [Passage.of(left, lemma, right) for left, _, right in parts]
    order = np.argsort(np.concatenate(is_old), kind="stable")
    return [*kept, LoosePassages(loose)], np.argsort(order)
