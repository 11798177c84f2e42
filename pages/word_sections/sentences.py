"""Sentences with their word marked: as a list to read, or as a table to pick from."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from sc_core.report.sentences import sentences_html

_CHARACTERS_EACH_SIDE = 46


def sentence_list(uses: pd.DataFrame, names: Sequence[str], key: str) -> None:
    """List uses with the periods taking turns, so that all show without scrolling."""
    uses = uses.iloc[uses.groupby("period_number").cumcount().argsort(kind="stable")]
    with st.container(height=260, key=key):
        st.html(sentences_html(uses, names))


def keyword_table(uses: pd.DataFrame, key: str, height: int, mode: Any) -> pd.DataFrame:
    """Show a table made by `for_people`, and return the rows that the user picks."""
    left = uses["left"].str[-_CHARACTERS_EACH_SIDE:]
    columns = {
        "left": column.TextColumn("Left", alignment="right", width=290),
        "word": column.TextColumn("Word", alignment="center"),
        "right": column.TextColumn("Right", width=250),
        "sense": column.TextColumn("Sense", width=120),
        "confidence": column.NumberColumn("Confidence", format="percent", step=0.01),
        "year": column.NumberColumn("Year", format="%d"),
        "document": column.TextColumn("Document"),
        "period": column.TextColumn("Period"),
    }
    order = [name for name in dict.fromkeys([*columns, *uses]) if name in uses]
    shown = uses.assign(left=left.where(left == uses["left"], "…" + left))[order]
    picked = st.dataframe(
        shown,
        column_config=columns,
        hide_index=True,
        placeholder="",
        height=height,
        selection_mode=mode,
        on_select="rerun",
        key=key,
    ).selection
    return uses.iloc[[*picked.rows, *(row for row, _ in picked.cells)]]
