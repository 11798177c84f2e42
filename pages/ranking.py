"""Which words changed, and is it more than chance?"""

from functools import partial

import pandas as pd
import streamlit as st

from pages.widgets.downloads import downloads, study_report_button
from pages.widgets.navigation import start_page
from pages.widgets.ranking import filters, ranking_columns
from pages.widgets.view import all_periods, chosen_words, current_ranking, current_study
from pages.widgets.words import word_chart, word_table
from sc_core.plots.frequency import frequency_figure
from sc_core.report.files import Exhibit
from sc_core.study.verdict import summary

start_page("Which words changed?").caption(
    "See how words' meanings differ between periods or kinds of text.", width="content"
)
study = current_study(of_all_periods=True)
filtered = filters(study)


def show(ranking: pd.DataFrame) -> None:
    shown = filtered(ranking)
    if shown.empty:
        st.info("No ranked word matches; to score another word, type it under Words on the left.")
    else:
        word_table(shown, ranking_columns(study, ranking), key="ranking")


ranking = current_ranking(study, show)
if ranking is not None:
    st.write(f"{summary(ranking)} Click a row to see the word's uses.")
    show(ranking)
    with st.container(horizontal=True, vertical_alignment="center"):
        figure = partial(frequency_figure, ranking) if ranking["score"].notna().any() else None
        downloads(
            study,
            Exhibit(ranking, figure),
            "ranking",
            ["rank"],
            of_words=True,
            periods=all_periods(),
        )
        study_report_button(study, ranking)
        if not (chosen_words() or study.targets):
            st.caption(f"Every content word with {study.settings.min_count} uses in each period.")
    if filtered(ranking)["score"].notna().any():
        is_tested = "chance" in ranking or "shuffled" in ranking
        st.header("Is it more than chance?" if is_tested else "Score and frequency", anchor=False)
        word_chart(frequency_figure(filtered(ranking)), key="frequency")
