"""Frequency against the rank of the covariance, as in Aida and Bollegala's Figure 2."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from sc_core.plots.style import NEUTRAL, figure, period_points, plain


def covariance_rank_figure(ranks: pd.DataFrame, names: Sequence[str]) -> go.Figure:
    """Draw a point for each word and period, with the word as its `customdata`."""
    traces = []
    for period, name in enumerate(names):
        in_period = ranks[ranks["period_number"] == period]
        traces.append(
            period_points(period, in_period["uses"], in_period["rank"], size=9, opacity=0.8)
            | {
                "name": plain(name),
                "customdata": [[word] for word in in_period["word"]],
                "text": [plain(word) for word in in_period["word"]],
                "hovertemplate": "%{text}: %{x} uses, rank %{y}<extra></extra>",
            }
        )
    drawn = figure(
        traces,
        height=380,
        xaxis={"title": "Uses in the period", "rangemode": "tozero"},
        yaxis={"title": "Rank of the covariance matrix", "rangemode": "tozero"},
    )
    dimensions = int(ranks["dimensions"].max())
    return drawn.add_hline(
        dimensions,
        line={"color": NEUTRAL, "dash": "dot"},
        annotation_text=f"The vectors' {dimensions} dimensions",
        annotation_position="bottom left",
    )
