"""The ranking and the ablations, which several pages show."""

from collections.abc import Callable, Hashable

import pandas as pd

from pages.state.jobs import finished_result, result_of, result_so_far
from pages.state.study import chosen_words
from sc_core.methods.method import OnPartial
from sc_core.ranking.ablations import ablations
from sc_core.ranking.ranking import rank, rank_scores
from sc_core.runtime.jobs import Job
from sc_core.study.study import Study


def current_ranking(study: Study, show_partial: OnPartial | None = None) -> pd.DataFrame | None:
    return result_of(*_ranking_job(study), show_partial)


def ranking_with_meanings(study: Study) -> pd.DataFrame | None:
    """Ask for this after the ranking, which need not wait for it."""
    words = chosen_words()
    return result_of("meanings", (study.key, words), lambda job: rank(study, words, job.report))


def finished_ranking(study: Study, may_start: bool = True) -> pd.DataFrame | None:
    """Return the ranking if it is there or comes at once, and show no progress."""
    slot, key, work = _ranking_job(study)
    return result_so_far(slot, key, work) if may_start else finished_result(slot, key)


def current_ablations(pair: Study, slot: str = "") -> pd.DataFrame | None:
    """Ask for this after the ranking, whose vectors it shares."""
    words = chosen_words()
    return result_of(
        f"ablations-{slot}", (pair.key, words), lambda job: ablations(pair, words, job.report)
    )


def _ranking_job(study: Study) -> tuple[str, Hashable, Callable[[Job[pd.DataFrame]], pd.DataFrame]]:
    words = chosen_words()
    return (
        "ranking",
        (study.key, words),
        lambda job: rank_scores(study, words, job.report, job.show),
    )
