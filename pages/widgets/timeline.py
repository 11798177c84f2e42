"""A word through many periods."""

import streamlit as st

from pages.widgets.downloads import word_downloads
from pages.widgets.story import current_story, story_key
from pages.widgets.text import literal
from pages.widgets.view import all_periods
from pages.widgets.word_summary import word_columns
from pages.widgets.work import result_of
from sc_core.plots.play import play_figure
from sc_core.report.exhibits import timeline_exhibits
from sc_core.study.story import Story
from sc_core.study.study import Study
from sc_core.study.timeline import word_timeline

_TITLES = {
    "timeline": ("Senses", "Each sense's share of a sample of the period's uses."),
    "frequency": ("Frequency", "All the word's uses, for every million words of the period."),
    "distance": (
        "Distance from the first period",
        "The shift score. Chance alone leaves the grey band once in twenty times.",
    ),
    "heat-map": ("Period against period", "The shift score between each two periods."),
}


def timeline_section(study: Study, words: dict[str, str]) -> None:
    for column, slot, word in word_columns(study, words):
        with column:
            if story := current_story(study, word, slot):
                _timeline(study, story, slot, is_wide=len(words) == 1)


def _timeline(study: Study, story: Story, slot: str, is_wide: bool) -> None:
    key, periods = ("timeline", *story_key(study, story)), all_periods()
    timeline = result_of(
        f"timeline-{slot}", key, lambda job: word_timeline(study, story, periods, job.report)
    )
    if timeline is None:
        return
    gaps = f" A period with fewer than {study.settings.min_uses} uses is a gap."
    st.markdown(literal(timeline.verdict + gaps * bool(timeline.periods["distance"].isna().any())))
    cells = [*st.columns(2), *st.columns(2)] if is_wide else [st.container() for _ in _TITLES]
    for cell, (name, exhibit) in zip(
        cells, timeline_exhibits(timeline, story.labels).items(), strict=True
    ):
        with cell:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{_TITLES[name][0]}**", help=_TITLES[name][1], width="stretch")
                word_downloads(study, story.word, slot, name, exhibit)
            assert exhibit.figure
            st.plotly_chart(
                exhibit.figure(), key=f"{name}-{slot}", config={"displayModeBar": False}
            )
    st.markdown(
        "**The cloud, period by period**", help="On the principal axes of all periods' uses."
    )
    st.plotly_chart(
        play_figure(timeline, story.labels), key=f"play-{slot}", config={"displayModeBar": False}
    )
