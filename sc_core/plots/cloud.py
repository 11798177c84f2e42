"""A word's sibling cloud, as in Aida and Bollegala's Figure 1."""

import textwrap
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from sc_core.plots.style import ellipse, figure, mean_stars, period_colours, period_points, plain
from sc_core.word.cloud import Cloud

_CHARACTERS_EACH_SIDE = 150
_LINE_WIDTH = 55


def cloud_figure(cloud: Cloud) -> go.Figure:
    """Draw the uses by period, hollow if set aside.

    Each point's `customdata` is its row's label in `cloud.uses`.
    """
    traces = []
    for period, name in enumerate(cloud.names):
        uses = cloud.uses[cloud.uses["period_number"] == period]
        points: dict[str, Any] = period_points(
            period, uses["x"], uses["y"], size=8, opacity=0.75, periods=len(cloud.names)
        ) | {
            "name": plain(name),
            "customdata": [[row] for row in uses.index],
            "hovertext": [hover(use, name) for use in uses.itertuples()],
            "hoverinfo": "text",
        }
        if "set aside" in uses:
            symbol = points["marker"]["symbol"]
            points["marker"]["symbol"] = [symbol + "-open" * bool(why) for why in uses["set aside"]]
        group = {"legendgroup": str(period)}
        traces += [
            ellipse(period_colours(len(cloud.names))[period], uses[["x", "y"]].to_numpy()) | group,
            points | group,
        ]
    return figure(
        [*traces, mean_stars(cloud.means, cloud.names, size=22)],
        height=350,
        dragmode="lasso",
        xaxis={"visible": False},
        yaxis={"visible": False},
    )


def hover(use: Any, period: str) -> str:
    """Write a use's hover text: its year or period, and its context with the word in bold."""
    left, right = use.left[-_CHARACTERS_EACH_SIDE:], use.right[:_CHARACTERS_EACH_SIDE]
    left, right = "…" * (left != use.left) + left, right + "…" * (right != use.right)
    # Control characters hold the word's place while the text is wrapped and escaped.
    parts = (part.replace("\2", "").replace("\3", "") for part in (left, use.word, right))
    lines = textwrap.wrap("{}\2{}\3{}".format(*parts), _LINE_WIDTH)
    marked = "<br>".join(map(plain, lines)).replace("\2", "<b>").replace("\3", "</b>")
    return f"<i>{plain(period if pd.isna(use.year) else use.year)}</i><br>{marked}"
