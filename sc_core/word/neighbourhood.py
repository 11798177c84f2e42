"""A word's nearest words in each of two periods, and its move among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.corpus.query import Query
from sc_core.corpus.vocabulary import is_content_word, lemma_counts
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import principal_axes
from sc_core.methods.geomm import GeoMM
from sc_core.methods.static import StaticMethod, vector_name, why_no_vector
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.static.neighbours import FEWEST_WORDS_SEARCHED, pool_size
from sc_core.study.study import Study

_NEAREST = 12
# A neighbour that only slips a few places is not lost.
_STILL_NEAR = 40

FATES = {
    "kept": "near the word in both periods",
    "lost": f"among its {_NEAREST} nearest in the first period, and not its {_STILL_NEAR} later",
    "gained": f"among its {_NEAREST} nearest later, and not its {_STILL_NEAR} in the first period",
}


@dataclass(frozen=True)
class Neighbourhood:
    word: str
    names: Sequence[str]
    # `word`, `fate`, and the cosine in each period: `likeness_a` and `likeness_b`.
    neighbours: pd.DataFrame
    # Where the word is in each period, and then each neighbour; shape (2 + neighbours, 2).
    places: Floats


def neighbourhood(study: Study, word: str | Query, progress: Progress = silent) -> Neighbourhood:
    """Find the nearest words that a word kept, lost and gained.

    Parameters
    ----------
    study
        A study of two periods. If its method has no word vectors, GeoMM's are used.
    word
        A single word.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    Neighbourhood
        Its `neighbours` is the table of `semchange word --show neighbours`.
    """
    method = study.method if isinstance(study.method, StaticMethod) else GeoMM()
    aligned = method.aligned(study.contrast, progress)
    name = vector_name(study.contrast, word, set(aligned.words))
    if name not in aligned.words:
        raise UserError(why_no_vector(study.contrast, word))
    pool, language = (
        aligned.words[: max(pool_size(aligned), FEWEST_WORDS_SEARCHED)],
        study.settings.language,
    )
    others = [row for row, w in enumerate(pool) if w != name and is_content_word(w, language)]
    rows = [aligned.words.index(name), *others]
    a, b = unit_length(aligned.a[rows]), unit_length(aligned.b[rows])
    spelling = lemma_counts(study.periods[0]).spelling
    table = pd.DataFrame({"likeness_a": a[1:] @ a[0], "likeness_b": b[1:] @ b[0]})
    ranks = table.rank(ascending=False, method="first").to_numpy()
    table.insert(0, "word", [spelling.get(pool[row], pool[row]) for row in others])
    is_kept, is_lost = ranks.max(axis=1) <= _STILL_NEAR, ranks[:, 0] < ranks[:, 1]
    table.insert(1, "fate", np.select([is_kept, is_lost], ["kept", "lost"], "gained"))
    shown = np.argsort(ranks.min(axis=1), kind="stable")[: (ranks.min(axis=1) <= _NEAREST).sum()]
    points = np.vstack([a[0], b[0], unit_length(a[1:][shown] + b[1:][shown])])
    neighbours = table.iloc[shown].reset_index(drop=True)
    return Neighbourhood(
        Query.of(word).text, study.names, neighbours, principal_axes(points)(points)
    )
