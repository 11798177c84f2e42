"""A word's uses coloured by sense, and each sense's share of each period."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sc_core.measure.gaussian import Floats
from sc_core.plots.cloud import hover
from sc_core.plots.style import NEUTRAL, SYMBOLS, figure, period_colours, plain, sense_colour
from sc_core.word.story import Story

_LABEL_WIDTH = 32


def short(label: str) -> str:
    """Cut a long label short, and escape it."""
    return plain(label if len(label) <= _LABEL_WIDTH else f"{label[: _LABEL_WIDTH - 1]}…")


def sense_points(
    uses: pd.DataFrame, sense: int, label: str, names: Sequence[str]
) -> dict[str, Any]:
    """Draw one sense's uses. Each point's `customdata` is its row's label in `uses`."""
    in_sense = uses[uses["sense"] == sense]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": short(label),
        "x": in_sense["x"].tolist(),
        "y": in_sense["y"].tolist(),
        "marker": {"color": sense_colour(sense), "size": 8, "opacity": 0.8},
        "customdata": [[row] for row in in_sense.index],
        "hovertext": [hover(use, names[use.period_number]) for use in in_sense.itertuples()],
        "hoverinfo": "text",
    }


def sense_cloud_figure(story: Story, points: Floats) -> go.Figure:
    """Draw the uses, with a colour for each sense and a shape for each period."""
    uses, names = story.uses.table.assign(x=points[:, 0], y=points[:, 1]), story.uses.names
    traces = []
    for sense, label in enumerate(story.labels):
        traces.append(sense_points(uses, sense, label, names))
        traces[-1]["marker"]["symbol"] = [
            SYMBOLS[period] for period in uses["period_number"][uses["sense"] == sense]
        ]
    key = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    for name, symbol in zip(names, SYMBOLS, strict=False):
        traces.append(
            key | {"name": short(name), "marker": {"color": NEUTRAL, "symbol": symbol, "size": 8}}
        )
    hidden = {"visible": False}
    return figure(traces, height=370, dragmode="lasso", showlegend=True, xaxis=hidden, yaxis=hidden)


def shares_figure(story: Story) -> go.Figure:
    names, traces = story.uses.names, []
    offsets, colours = np.linspace(-0.2, 0.2, len(names)), period_colours(len(names))
    for period, shares in story.shares.groupby("period_number"):
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": short(names[period]),
                "x": shares["share"],
                "y": shares["sense"] + offsets[period],
                "marker": {"color": colours[period], "symbol": SYMBOLS[period], "size": 10},
                "error_x": {
                    "array": shares["high"] - shares["share"],
                    "arrayminus": shares["share"] - shares["low"],
                    "color": colours[period],
                    "width": 0,
                },
                "customdata": shares[["uses", "low", "high"]],
                "hovertemplate": "%{x:.0%} (%{customdata[1]:.0%} to %{customdata[2]:.0%}), "
                "%{customdata[0]} uses",
            }
        )
    count = len(story.senses)
    labels = [
        "<br>".join(map(plain, textwrap.wrap(label, 22, max_lines=2, placeholder="…")))
        for label in story.labels
    ]
    return figure(
        traces,
        height=110 + count * (30 + 10 * len(names)),
        showlegend=True,
        xaxis={"title": "Share of the period's uses", "tickformat": ".0%", "range": [-0.03, 1.03]},
        yaxis={
            "tickvals": list(range(count)),
            "ticktext": labels,
            "range": [count - 0.5, -0.5],
            "zeroline": False,
            "showgrid": False,
        },
    )
