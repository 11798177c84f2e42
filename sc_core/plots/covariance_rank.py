"""Frequency against the rank of the covariance, as in Aida and Bollegala's Figure 2."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from sc_core.plots.style import NEUTRAL, figure, period_points, plain


def covariance_rank_figure(ranks: pd.DataFrame, names: Sequence[str]) -> go.Figure:
    """Each point's `customdata` is its word."""
    traces = []
    for number, name in enumerate(names):
        own = ranks[ranks["period_number"] == number]
        traces.append(
            period_points(number, own["uses"], own["rank"], size=9, opacity=0.8)
            | {
                "name": plain(name),
                "customdata": [[word] for word in own["word"]],
                "text": [plain(word) for word in own["word"]],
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
