"""A word's analysis as the URL and the linguist's edits have it, for any section to show."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from pages.state import url
from pages.state.jobs import finished_result, result_of
from pages.state.ranking import finished_ranking
from pages.state.study import chosen_words
from pages.state.workspace import library, workspace
from pages.widgets.pair import chosen_pair
from pages.widgets.text import stop_with
from sc_core.corpus.query import Query
from sc_core.measure.projection import PROJECTIONS
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.senses.clusters import GRAINS
from sc_core.study.study import Study
from sc_core.word.analysis import WordAnalysis, WordOptions
from sc_core.word.story import Story
from sc_core.workspace.analyses import analyse
from sc_core.workspace.edits import EditHistory

T = TypeVar("T")

_SECONDS_FOR_NAMES = 0.15


def word_options(study: Study) -> WordOptions:
    usual = WordOptions()
    return WordOptions(
        url.one_of("grain", GRAINS, usual.grain),
        url.one_of("projection", PROJECTIONS, usual.projection),
        chosen_pair(study),
    )


def current_analysis(study: Study, word: str, ranked: bool = False) -> WordAnalysis:
    options = word_options(study)._replace(ranked=ranked, words=chosen_words())
    try:
        return analyse(study, word, *options, workspace=workspace())
    except UserError as problem:
        stop_with(problem)


def as_scored(analysis: WordAnalysis, may_start_ranking: bool = False) -> WordAnalysis:
    """Set a word among the ranked ones if the ranking is there.

    That is decided once for each drawing of the page, so that its report says the same.
    """
    decided: dict[str, bool] = st.session_state["ranked on screen"]
    if analysis.word not in decided:
        ranking = finished_ranking(analysis.study, may_start_ranking)
        ranked_words = () if ranking is None else ranking["word"]
        language = analysis.study.settings.language
        keys = (Query.of(word).key_in(language) for word in ranked_words)
        decided[analysis.word] = analysis.query.key_in(language) in keys
    return current_analysis(analysis.study, analysis.word, decided[analysis.word])


def view_of(analysis: WordAnalysis, view: Callable[[Progress], T], slot: str) -> T | None:
    """Compute one of an analysis's views as a job, and show its progress meanwhile."""
    return result_of(
        f"{view.__name__} of a word-{slot}", analysis.key, lambda job: view(job.report)
    )


def finished_view(analysis: WordAnalysis, view: Callable[[Progress], T]) -> T | None:
    """Return a view that `view_of` has computed, and start no work for it."""
    found: T | None = finished_result(f"{view.__name__} of a word", analysis.key)
    return found


def current_story(analysis: WordAnalysis, slot: str) -> Story | None:
    """Return the senses at once. The page is drawn again when they have their names."""
    if (story := view_of(analysis, analysis.quick_story, slot)) is None:
        return None
    named = result_of(
        f"story of a word-{slot}",
        analysis.key,
        lambda job: analysis.story(job.report),
        patience=_SECONDS_FOR_NAMES,
    )
    return named or story


def history(study: Study, word: str) -> EditHistory:
    return library().edit_history(study.sources, word, study.chosen.language)


def lassoed(word: str) -> frozenset[int]:
    """Return the keys of the uses that were last lassoed in one of the word's clouds."""
    return frozenset(st.session_state.setdefault("lassoed", {}).get(word, ()))


def remember_lasso(word: str, keys: list[int]) -> None:
    st.session_state.setdefault("lassoed", {})[word] = keys
