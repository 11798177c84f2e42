"""Each frequent word of some periods, after the word that most often precedes it.

Two words are enough for the model to take the second in its usual class and meaning, and they
cost a tenth of a sentence.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage
from sc_core.corpus.language import fold
from sc_core.corpus.passages import LoosePassages
from sc_core.corpus.period import Period
from sc_core.corpus.vocabulary import is_content_word, lemma_counts
from sc_core.runtime.memory import remembered

_WORDS_A_PERIOD = 4000
_SENTENCES_SEARCHED = 40_000


class UsualPhrases(NamedTuple):
    words: list[str]
    # Each word's uses in each period, shape (words, periods).
    counts: NDArray[np.int64]
    phrases: LoosePassages


@remembered(4)
def usual_phrases(periods: tuple[Period, ...]) -> UsualPhrases:
    """Take each period's own most frequent content words, shared or not."""
    found: dict[str, tuple[int, str, Passage]] = {}
    for period in periods:
        for lemma, (count, spelling, phrase) in _of_period(period).items():
            if count > found.get(lemma, (0,))[0]:
                found[lemma] = count, spelling, phrase
    lemmas, tallies = sorted(found), [lemma_counts(period).counts for period in periods]
    counts = np.array([[tally[lemma] for tally in tallies] for lemma in lemmas], np.int64)
    return UsualPhrases(
        [found[lemma][1] for lemma in lemmas],
        counts.reshape(len(lemmas), len(periods)),
        LoosePassages([found[lemma][2] for lemma in lemmas]),
    )


def _of_period(period: Period) -> dict[str, tuple[int, str, Passage]]:
    """Give each frequent lemma its commonest phrase's count, its spelling and that phrase."""
    corpus, (counts, spelling) = period.corpus, lemma_counts(period)
    by_count = sorted(filter(counts.__getitem__, counts), key=lambda w: (-counts[w], w))
    content = (w for w in by_count if is_content_word(spelling[w], corpus.language))
    wanted = {w for w, _ in zip(content, range(_WORDS_A_PERIOD), strict=False)}
    lemmas = [fold(lemma) for lemma in corpus.lemmas]
    places = _places_after_a_word(period)
    places = places[np.array([lemma in wanted for lemma in lemmas])[corpus.token_type[places]]]
    pairs = corpus.token_type[places].astype(np.int64) << 32 | corpus.token_type[places - 1]
    _, first, times = np.unique(pairs, return_index=True, return_counts=True)
    order = np.lexsort((first, -times))
    best: dict[str, int] = {}
    for row, number in zip(order.tolist(), (pairs[first[order]] >> 32).tolist(), strict=True):
        best.setdefault(lemmas[number], row)
    chosen = places[first[list(best.values())]]
    spans = zip(corpus.spans(chosen).tolist(), corpus.spans(chosen - 1)[:, 1].tolist(), strict=True)
    phrases = (
        Passage(corpus.sentences[sentence][lead:end], start - lead, end - lead)
        for (sentence, start, end), lead in spans
    )
    return {
        lemma: (int(times[row]), spelling[lemma], phrase)
        for (lemma, row), phrase in zip(best.items(), phrases, strict=True)
    }


def _places_after_a_word(period: Period) -> NDArray[np.int64]:
    """List the tokens, bar each sentence's first, of a fixed choice of sentences."""
    corpus, distinct = period.corpus, np.flatnonzero(period.distinct_sentences)
    sentences = distinct[np.argsort(corpus.sentence_hash[distinct])[:_SENTENCES_SEARCHED]]
    firsts = corpus.token_edges[sentences] + 1
    lengths = (corpus.token_edges[sentences + 1] - firsts).clip(0)
    return np.arange(lengths.sum()) + np.repeat(firsts - (lengths.cumsum() - lengths), lengths)
