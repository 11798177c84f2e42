"""Which of a word's uses its score leaves out, and why."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sc_core.corpus.classes import WordClass
from sc_core.corpus.query import Query
from sc_core.corpus.uses import Uses
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study

MARKS = ["word class", "set aside", "part of"]


def marks(
    study: Study, word: Query, by_period: Sequence[Uses], progress: Progress
) -> dict[str, list[str]]:
    """Give the columns `MARKS` for some uses from each period, or none if none are set aside."""
    if not study.sets_aside or study.sampler.is_given(word):
        return {}
    sampler = study.sampler
    sorter = sampler.sorter(study.sample(word, progress), study.settings.phrase_choices, progress)
    found = [
        sorter.sort(period, uses, sampler.tagger.classes(uses, progress))
        for period, uses in zip(study.periods, by_period, strict=True)
    ]
    classes, reasons, labels = (
        np.concatenate([getattr(each, name) for each in found]).tolist()
        for name in ("classes", "reasons", "labels")
    )
    return dict(zip(MARKS, ([WordClass(c).label for c in classes], reasons, labels), strict=True))


def phrase_counts(uses: pd.DataFrame) -> "pd.Series[int]":
    """Count the uses in each name and phrase that is set aside, the commonest first."""
    return uses["part of"][uses["set aside"].isin(["name", "phrase"])].value_counts()
