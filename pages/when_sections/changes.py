"""All the dated changes, as a heat map and as a table. A click in either picks a word."""

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.state import url
from sc_core.measure.dating import COVERAGE
from sc_core.plots.when import waves_figure
from sc_core.ranking.when.dates import Dates

_COLUMNS = {
    "word": column.TextColumn("Word", pinned=True),
    "date": column.TextColumn("Changed in", help="When the new use was half established."),
    "interval": column.TextColumn("Interval", help=f"It has the date {COVERAGE:.0%} of the time."),
    "was": column.TextColumn("Was"),
    "now": column.TextColumn("Now"),
    "shape": column.TextColumn("How"),
    "verdict": column.TextColumn("Verdict"),
    "score": column.NumberColumn("Size", format="%.2f", help="The shift score across that date."),
    "q_value": column.NumberColumn("q", format="%.3f", help="From shuffling the documents' dates."),
    "second_date": column.TextColumn("Again in", help="The date of a second change."),
    "note": column.TextColumn("Note"),
}


def heat_map(dates: Dates, table: pd.DataFrame) -> None:
    def pick() -> None:
        for point in st.session_state["waves"].selection.points:
            if "customdata" in point:
                word, span = point["customdata"]
                url.update({"word": word, "at": dates.calendar.span_names[int(span)]})

    figure, config = waves_figure(dates, table), {"displayModeBar": False}
    st.plotly_chart(figure, on_select=pick, selection_mode="points", key="waves", config=config)
    st.caption(
        "A blank cell has too few sampled uses. Click any cell to read the word's uses then."
    )


def changes_table(table: pd.DataFrame) -> None:
    def pick() -> None:
        for row, _ in st.session_state["changes"].selection.cells:
            url.update({"word": table["word"].iloc[row], "at": None})

    shown = [name for name in _COLUMNS if name != "note" or table["note"].any()]
    st.dataframe(
        table[shown],
        column_config=_COLUMNS,
        hide_index=True,
        placeholder="",
        selection_mode="single-cell",
        on_select=pick,
        key="changes",
    )
