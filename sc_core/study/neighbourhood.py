"""A word's nearest words in each period, and its move among them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.corpus.vocabulary import is_content_word, lemma_counts
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import principal_axes
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.static.neighbours import pool_size
from sc_core.study.static_methods import STATIC
from sc_core.study.static_scores import vector_name, why_no_vector
from sc_core.study.static_spaces import aligned_pair
from sc_core.study.study import Study

_NEAREST = 12
# A neighbour that only slips a few places is not lost.
_STILL_NEAR = 40
# Wider than the score's pool, which in a small corpus lacks the telling words.
_SMALLEST_POOL = 5000

FATES = {
    "kept": "near the word in both periods",
    "lost": f"among its {_NEAREST} nearest in the first period, and not its {_STILL_NEAR} later",
    "gained": f"among its {_NEAREST} nearest later, and not its {_STILL_NEAR} in the first period",
}


@dataclass(frozen=True)
class Neighbourhood:
    word: str
    names: tuple[str, str]
    # `word`, `fate`, the cosine in each period (`likeness_a`, `likeness_b`), and `x`, `y`.
    neighbours: pd.DataFrame
    # Where the word itself is in each period, shape (2, 2).
    places: Floats


def neighbourhood(study: Study, word: str, progress: Progress = silent) -> Neighbourhood:
    """In the aligned space of the study's static method, or else of GeoMM."""
    method = study.settings.method if study.settings.method in STATIC else "geomm"
    pair = aligned_pair(study, method, progress)
    name = vector_name(study, word, set(pair.words))
    if name not in pair.words:
        raise UserError(why_no_vector(study, word))
    pool = pair.words[: max(pool_size(pair), _SMALLEST_POOL)]
    language, own = study.settings.language, pair.words.index(name)
    rows = [row for row, w in enumerate(pool) if w != name and is_content_word(w, language)]
    a, b = unit_length(pair.a[[own, *rows]]), unit_length(pair.b[[own, *rows]])
    spelling = lemma_counts(study.periods[0]).spelling
    table = pd.DataFrame({"likeness_a": a[1:] @ a[0], "likeness_b": b[1:] @ b[0]})
    ranks = table.rank(ascending=False, method="first").to_numpy()
    table.insert(0, "word", [spelling.get(pool[row], pool[row]) for row in rows])
    is_kept, is_lost = ranks.max(axis=1) <= _STILL_NEAR, ranks[:, 0] < ranks[:, 1]
    table.insert(1, "fate", np.select([is_kept, is_lost], ["kept", "lost"], "gained"))
    shown = np.argsort(ranks.min(axis=1), kind="stable")[: (ranks.min(axis=1) <= _NEAREST).sum()]
    points = np.vstack([a[0], b[0], unit_length(a[1:][shown] + b[1:][shown])])
    plane = principal_axes(points)(points)
    neighbours = table.iloc[shown].assign(x=plane[2:, 0], y=plane[2:, 1]).reset_index(drop=True)
    return Neighbourhood(word, study.names, neighbours, plane[:2])
