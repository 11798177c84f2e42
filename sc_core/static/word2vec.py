"""Skip-gram vectors, with the settings of Goel and Kumaraguru (2021)."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sc_core.static.text import Text
from sc_core.static.training import EPOCHS, WINDOW, Passes
from sc_core.static.word_vectors import WordVectors

DIMENSIONS = 300


class _Sentences:
    def __init__(self, words: list[str], passes: Passes) -> None:
        self._words, self._passes = np.array(words, object), passes

    def __iter__(self) -> Iterator[list[str]]:
        for block in self._passes():
            words = self._words[block.words].tolist()
            yield from (words[start:end] for start, end in pairwise(block.edges.tolist()))


def train_word2vec(text: Text, passes: Passes, start: WordVectors | None = None) -> WordVectors:
    """Train skip-gram vectors, going on from the weights of any `start` (Kim et al. 2014)."""
    from gensim.models import Word2Vec

    # With more than one worker, the same seed gives other vectors each time.
    model = Word2Vec(
        vector_size=DIMENSIONS,
        window=WINDOW,
        sg=1,
        min_count=1,
        sorted_vocab=0,
        seed=text.seed,
        workers=1,
    )
    model.build_vocab_from_freq(text.counts)
    if start:
        known = [row for row, word in enumerate(start.words) if word in text.counts]
        rows = [model.wv.key_to_index[start.words[row]] for row in known]
        model.wv.vectors[rows], model.syn1neg[rows] = start.vectors[known], start.weights[known]
    words, counts = list(text.counts), np.array(list(text.counts.values()))
    model.train(_Sentences(words, passes), total_words=int(counts.sum()), epochs=EPOCHS)
    rows = [model.wv.key_to_index[word] for word in words]
    return WordVectors(words, counts, model.wv.vectors[rows], model.syn1neg[rows])
