"""A word through many periods."""

import streamlit as st

from pages.state.word import view_of
from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.word_sections.summary import Analyses, word_columns
from sc_core.plots.play import play_figure
from sc_core.plots.word import FIGURES
from sc_core.word.analysis import WordAnalysis
from sc_core.word.timeline import Timeline

_TITLES = {
    "timeline": ("Senses", "Each sense's share of the clear uses in a sample of the period."),
    "frequency": ("Frequency", "All the word's uses, for every million words of the period."),
    "distance": (
        "Distance from the first period",
        "The shift score. Chance alone leaves the grey band once in twenty times.",
    ),
    "heat-map": ("Period against period", "The shift score between each two periods."),
}
_NO_TOOLBAR = {"displayModeBar": False}


def timeline_section(analyses: Analyses) -> None:
    for column, slot, analysis in word_columns(analyses):
        with column:
            if timeline := view_of(analysis, analysis.timeline, slot):
                _timeline(analysis, timeline, slot, is_wide=len(analyses) == 1)


def _timeline(analysis: WordAnalysis, timeline: Timeline, slot: str, is_wide: bool) -> None:
    gaps = f" A period with fewer than {timeline.least} uses is a gap."
    st.markdown(literal(timeline.verdict + gaps * bool(timeline.periods["distance"].isna().any())))
    cells = [*st.columns(2), *st.columns(2)] if is_wide else [st.container() for _ in _TITLES]
    for cell, (name, (title, help)) in zip(cells, _TITLES.items(), strict=True):
        with cell:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{title}**", help=help, width="stretch")
                word_downloads(analysis, slot, name)
            st.plotly_chart(FIGURES[name](analysis), key=f"{name}-{slot}", config=_NO_TOOLBAR)
    st.markdown(
        "**The cloud, period by period**", help="On the principal axes of all periods' uses."
    )
    st.plotly_chart(play_figure(timeline), key=f"play-{slot}", config=_NO_TOOLBAR)
