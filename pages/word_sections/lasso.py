"""A cloud in which the user can draw around points."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.state.word import remember_lasso


def lasso_chart(figure: go.Figure, uses: pd.DataFrame, word: str, key: str) -> pd.DataFrame:
    """Return the chosen rows of `uses`. Points carry their row's label in `customdata`."""

    def chosen() -> pd.DataFrame:
        points = st.session_state[key].selection.points
        return uses[uses.index.isin([p["customdata"][0] for p in points if "customdata" in p])]

    st.plotly_chart(
        figure,
        on_select=lambda: remember_lasso(word, chosen()["key"].tolist()),
        key=key,
        config={"displaylogo": False, "modeBarButtonsToRemove": ["toImage"]},
    )
    return chosen()
