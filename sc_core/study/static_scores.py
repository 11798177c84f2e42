"""Words' scores under a static method."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sc_core.corpus.confounds import CONFOUNDS, find_confounds
from sc_core.corpus.language import fold
from sc_core.corpus.search import lemma_of
from sc_core.runtime.progress import Progress
from sc_core.static.scores import against_like_frequency
from sc_core.study.static_methods import STATIC
from sc_core.study.static_spaces import aligned_pair, trained_min_count
from sc_core.study.study import Study

# Flags need sentences, and reading them for every word would take longer than the scoring.
_WORDS_FLAGGED = 200
_USES_FOR_FLAGS = 50


def static_scores(study: Study, words: Sequence[str], progress: Progress) -> pd.DataFrame:
    """A row a word: `word`, its counts, `score`, `raw`, `note` and the confounds."""
    pair = aligned_pair(study, study.settings.method, progress)
    raw = STATIC[study.settings.method].distance(pair)
    columns = {"score": against_like_frequency(raw), "raw": raw}
    known = pd.DataFrame(columns, pair.words)
    shared = set(pair.words)
    table = known.reindex([vector_name(study, word, shared) for word in words])
    table = table.reset_index(drop=True).assign(word=words, note="")
    for column, period in zip(("uses_a", "uses_b"), study.periods, strict=True):
        table[column] = [len(period.uses(word)) for word in words]
    for row in np.flatnonzero(table["score"].isna()).tolist():
        table.loc[row, "note"] = why_no_vector(study, words[row])
    found = np.zeros((len(table), len(CONFOUNDS)), bool)
    for row in table["score"].dropna().nlargest(_WORDS_FLAGGED).index:
        uses = study.sample(words[row]).first(_USES_FOR_FLAGS).uses
        found[row] = all(uses) and find_confounds(*uses)
    table[list(CONFOUNDS)] = found
    return table


def vector_name(study: Study, word: str, shared: set[str]) -> str:
    """Vectors belong to lemmas, so cells is looked up as cell."""
    if fold(word) in shared:
        return fold(word)
    lemmas = (lemma_of(period.corpus, word) for period in study.periods)
    return next((lemma for lemma in lemmas if lemma in shared), fold(word))


def why_no_vector(study: Study, word: str) -> str:
    if study.settings.vector_files:
        return "It is missing from a file of word vectors, or its vector there is all zeros."
    least, sample = trained_min_count(study), study.sample(word)
    if min(len(period.distinct_uses(word)) for period in study.periods) >= least:
        return "Only single lemmas have word vectors; choose the method shift for this one."
    return sample.problem or f"Too few uses: a word vector needs {least} in each period."
