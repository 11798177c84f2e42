"""A word's nearest words in each of two periods, from word vectors."""

import streamlit as st

from pages.state.word import view_of
from pages.widgets.downloads import word_downloads
from pages.widgets.pair import pair_picker
from pages.widgets.text import literal
from pages.widgets.words import word_chart
from pages.word_sections.summary import Analyses, word_columns, word_summary
from sc_core.plots.neighbours import neighbours_figure
from sc_core.word.analysis import WordAnalysis
from sc_core.word.neighbourhood import FATES


def neighbours_section(analyses: Analyses) -> None:
    pair_picker(analyses["word"].study, "Those in which the word differs most")
    for column, slot, analysis in word_columns(analyses):
        with column:
            _neighbours(analysis, slot)
    st.caption(
        "From word vectors trained on each period and aligned. The stars are the word, and each "
        "neighbour is midway between its own two places, nudged to be legible. Click to open it."
    )


def _neighbours(analysis: WordAnalysis, slot: str) -> None:
    if (around := view_of(analysis, analysis.neighbourhood, slot)) is None:
        return
    with st.container(gap="xxsmall"):
        if analysis.study.method.first_view == "neighbours":
            word_summary(analysis, slot)
        st.caption(literal("Its nearest words, from {} to {}:".format(*around.names)))
        for fate, meaning in FATES.items():
            words = ", ".join(around.neighbours["word"][around.neighbours["fate"] == fate])
            st.markdown(
                f"**{fate.capitalize()}:** {literal(words) or 'none'}",
                help=f"{meaning.capitalize()}.",
            )
    word_chart(neighbours_figure(around), key=f"neighbours-{slot}")
    word_downloads(analysis, slot, "neighbours")
