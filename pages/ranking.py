"""Which words changed, and is it more than chance?"""

import pandas as pd
import streamlit as st

from pages.state import url
from pages.state.ranking import current_ranking, ranking_with_meanings
from pages.state.study import chosen_words, current_study
from pages.state.word import word_options
from pages.state.workspace import workspace
from pages.widgets.arrivals import arrivals_section
from pages.widgets.downloads import downloads
from pages.widgets.navigation import start_page
from pages.widgets.ranking import hidden_rows_notice, ranking_columns, row_filter
from pages.widgets.words import word_chart, word_table
from sc_core.methods.kinds import KINDS
from sc_core.plots.frequency import frequency_figure
from sc_core.ranking.ranking import summary
from sc_core.ranking.row_filter import RowFilter, of_kind
from sc_core.report.files import TABLE_KINDS
from sc_core.report.requests import RankRequest
from sc_core.report.word_requests import StudyReportRequest

LISTS = {"meanings": "In meaning", "arrivals": "Arrived or left"}

listed = start_page("Which words changed?").segmented_control(
    "List",
    list(LISTS),
    required=True,
    format_func=LISTS.__getitem__,
    label_visibility="collapsed",
    **url.bind("list", url.one_of("list", LISTS, "meanings")),
)
study, words = current_study(), chosen_words()
if listed == "arrivals":
    arrivals_section(study)
    st.stop()
rows = row_filter(study)


def show(ranking: pd.DataFrame) -> pd.DataFrame:
    shown = rows.apply(ranking, study.settings.language)
    if shown.empty and rows.kind and rows == RowFilter(kind=rows.kind):
        st.info("No word is in this list.")
    elif shown.empty:
        st.info("No ranked word matches; to score another word, type it under Words on the left.")
    else:
        word_table(shown, ranking_columns(study, ranking, rows.kind), key="ranking")
    return shown


ranking = current_ranking(study, show)
if ranking is not None:
    lead = (
        f"Each of these words is listed because {KINDS[rows.kind]}."
        if rows.kind
        else summary(study, ranking)
    )
    st.write(f"{lead} Click a row to see the word's uses.")
    named = ranking_with_meanings(study)
    shown = show(ranking if named is None else named)
    has_scores = shown["score"].notna().any()
    hidden_rows_notice(len(of_kind(ranking, rows.kind) if rows.kind else ranking) - len(shown))
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads(RankRequest(study, words, rows), "ranking", () if has_scores else TABLE_KINDS)
        downloads(StudyReportRequest(study, workspace(), words, word_options(study)), "report")
        if not (words or study.sampler.targets):
            counts = sorted({pair.settings.min_count for pair in study.pairs})
            where = "each period" if len(study.periods) == 2 else "each of two periods"
            st.caption(f"Every content word with {' or '.join(map(str, counts))} uses in {where}.")
    if has_scores and not rows.kind:
        baseline = study.method.baseline
        title = "Is it more than chance?" if baseline.chance else "Score and frequency"
        st.header(title, anchor=False)
        word_chart(frequency_figure(shown, baseline), key="frequency")
