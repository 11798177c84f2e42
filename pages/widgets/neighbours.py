"""A word's nearest words in each period, from static vectors."""

import streamlit as st

from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.widgets.view import study_key
from pages.widgets.word_summary import word_columns, word_summary
from pages.widgets.words import word_chart
from pages.widgets.work import result_of
from sc_core.plots.neighbours import neighbours_figure
from sc_core.report.exhibits import neighbours_exhibit
from sc_core.study.neighbourhood import FATES, neighbourhood
from sc_core.study.study import Study


def neighbours_section(study: Study, words: dict[str, str]) -> None:
    for column, slot, word in word_columns(study, words):
        with column:
            _neighbours(study, word, slot)
    st.caption(
        "From word vectors trained on each period and aligned. The stars are the word, and each "
        "neighbour is midway between its own two places, nudged to be legible. Click to open it."
    )


def _neighbours(study: Study, word: str, slot: str) -> None:
    key = study_key(study, "neighbours", word)
    around = result_of(
        f"neighbours-{slot}", key, lambda job: neighbourhood(study, word, job.report)
    )
    if around is None:
        return
    with st.container(gap="xxsmall"):
        if study.settings.is_static:
            word_summary(study, word, slot)
        for fate, meaning in FATES.items():
            own = ", ".join(around.neighbours["word"][around.neighbours["fate"] == fate])
            st.markdown(
                f"**{fate.capitalize()}:** {literal(own) or 'none'}",
                help=f"{meaning.capitalize()}.",
            )
    word_chart(neighbours_figure(around), key=f"neighbours-{slot}")
    word_downloads(study, word, slot, "neighbours", neighbours_exhibit(around))
