"""Ranking words over more than two periods or groups."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pandas as pd

from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.comparison import join_labels
from sc_core.study.ranking import concluded, measured
from sc_core.study.study import Study

MOST_GROUPS = 8


def rank_groups(
    study: Study,
    periods: Sequence[str],
    words: Iterable[str] | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Rank each word by the pair of `periods` in which it differs most, named in `pair`.

    The study gives the corpus and the settings. A p-value is multiplied by the number of pairs.
    """
    if not 2 <= len(periods) <= MOST_GROUPS:
        raise UserError(f"Compare from 2 to {MOST_GROUPS} periods or groups.")
    if study.settings.vector_files and study.settings.is_static and len(periods) > 2:
        raise UserError("Your own word vectors cover two periods; compare only those.")
    pairs = {pair: study.with_periods(pair) for pair in combinations(periods, 2)}
    listed = study.words(words) if words is not None else _all_words(list(pairs.values()))
    tables = []
    for number, (pair, own) in enumerate(pairs.items(), 1):

        def report(stage: str, done: float, total: float, number: int = number) -> None:
            progress(f"Pair {number} of {len(pairs)}. {stage}", done, total)

        tables.append(measured(own, listed, report).assign(pair=join_labels(pair)))
    best = (
        pd.concat(tables)
        .sort_values("score", ascending=False, kind="stable")
        .drop_duplicates("word")
    )
    if "p_value" in best:
        best["p_value"] = (best["p_value"] * len(pairs)).clip(upper=1)
        best["least_p"] *= len(pairs)
    return concluded(best.reset_index(drop=True))


def _all_words(studies: list[Study]) -> list[str]:
    return studies[0].words([word for study in studies for word in study.vocabulary()] or None)
