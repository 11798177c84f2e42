"""A word's senses as the URL and the linguist's edits have them, for any section to show."""

from collections.abc import Hashable

import streamlit as st

from pages.widgets import url
from pages.widgets.text import stop_with
from pages.widgets.view import all_periods
from pages.widgets.work import result_of
from pages.widgets.workspace import library
from sc_core.measure.projection import PROJECTIONS
from sc_core.runtime.errors import UserError
from sc_core.runtime.jobs import Job
from sc_core.senses.clusters import GRAINS
from sc_core.senses.edits import Edits
from sc_core.study.sense_names import with_substitutes
from sc_core.study.story import Story, word_story
from sc_core.study.study import Study
from sc_core.workspace.edits import EditHistory

_SECONDS_FOR_NAMES = 0.15


def grain() -> str:
    return url.one_of("grain", GRAINS, "usual")


def projection() -> str:
    return url.one_of("projection", PROJECTIONS, "tsne")


def history(study: Study, word: str) -> EditHistory:
    return library().edit_history(study.sources, word)


def current_edits(study: Study, word: str) -> Edits:
    try:
        return history(study, word).current
    except UserError as problem:
        stop_with(problem)


def uses_key(study: Study, word: str) -> tuple[Hashable, ...]:
    """Equal while the word's sampled uses and their vectors are."""
    return study.key, study.names, all_periods(), word


def story_key(study: Study, story: Story) -> tuple[Hashable, ...]:
    return *uses_key(study, story.word), grain(), story.edits


def current_story(study: Study, word: str, slot: str, run_model: bool = True) -> Story | None:
    """It comes at once; the page is drawn again when the model has suggested names."""
    choices = (all_periods(), grain(), current_edits(study, word))
    key = ("story", *uses_key(study, word), *choices)
    story = result_of(
        f"story-{slot}", key, lambda job: word_story(study, word, *choices, job.report)
    )
    if story is None:
        return None

    def name(job: Job[Story]) -> Story:
        return with_substitutes(study, story, job.report)

    named = None
    if run_model:
        named = result_of(f"names-{slot}", (*key, "names"), name, patience=_SECONDS_FOR_NAMES)
    return named or with_substitutes(study, story, run_model=False)


def lassoed(word: str) -> set[int]:
    """The keys of the uses last lassoed in one of the word's clouds."""
    return set(st.session_state.setdefault("lassoed", {}).get(word, ()))


def remember_lasso(word: str, keys: list[int]) -> None:
    st.session_state.setdefault("lassoed", {})[word] = keys
