"""The sibling paper's tables for the chosen model, and what others have published."""

import streamlit as st
from streamlit import column_config as column

from pages.state.jobs import result_of
from pages.widgets.words import word_table
from sc_core.evaluate.gold import Gold
from sc_core.evaluate.paper import PUBLISHED, paper_tables
from sc_core.measure.gaussian import COVARIANCES
from sc_core.study.study import Study

_POOLINGS = {
    "last": column.NumberColumn("Last layer", format="%.3f"),
    "last4": column.NumberColumn("Last four", format="%.3f"),
}


def recomputed_tables(study: Study, gold: Gold, gold_key: str) -> None:
    st.header("The sibling paper's tables", anchor=False)
    if not st.toggle("Recompute Tables 2, 3 and 5 with this model; it reads every use again"):
        return
    key = (study.key, gold_key)
    tables = result_of("paper", key, lambda job: paper_tables(study, gold, job.report))
    if tables is None:
        return
    left, right = st.columns(2)
    left.caption("Table 2: Spearman with the diagonal covariance")
    left.dataframe(tables.diagonal, column_config=_POOLINGS, height="content")
    right.caption("Table 3: Spearman with the full covariance")
    right.dataframe(tables.full, column_config=_POOLINGS, height="content")
    st.caption("Table 5: ranks by Chebyshev distance in the last layer, with each mode's Spearman")
    columns = {"word": column.TextColumn("Word"), "gold_rank": column.NumberColumn("People")}
    for mode, value in tables.ablation_spearman.items():
        columns[f"{mode}_rank"] = column.NumberColumn(f"{COVARIANCES[mode].label} ({value:.2f})")
    word_table(tables.ablation, columns, key="table-5")


def published_figures() -> None:
    with st.expander("Figures published by others"):
        st.caption("Not measured here. Figures compare only when their protocol is the same.")
        st.table(PUBLISHED.astype(str), hide_index=True)
