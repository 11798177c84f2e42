"""Tables and charts in which a click opens the word."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.widgets.navigation import go_to

_ROW_HEIGHT = 33


def word_table(table: pd.DataFrame, columns: Mapping[str, Any], key: str, rows: int = 13) -> None:
    """Show those of `columns` that the table has, in that order."""

    def open_word() -> None:
        for row, _ in st.session_state[key].selection.cells:
            go_to("word", word=table["word"].iloc[row], pair=None)

    shown = [name for name in columns if name in table]
    st.dataframe(
        table[shown],
        column_config={name: columns[name] for name in shown},
        hide_index=True,
        placeholder="",
        height="content" if len(table) <= rows else (rows + 1) * _ROW_HEIGHT,
        selection_mode="single-cell",
        on_select=open_word,
        key=key,
    )


def word_chart(figure: go.Figure, key: str) -> None:
    """Show a figure whose points carry their word in `customdata`."""

    def open_word() -> None:
        for point in st.session_state[key].selection.points:
            if "customdata" in point:
                go_to("word", word=point["customdata"][0], pair=None)

    config = {"displayModeBar": False}
    st.plotly_chart(figure, on_select=open_word, selection_mode="points", key=key, config=config)
