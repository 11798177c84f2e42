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
from sc_core.senses.edits import EXCLUDED
from sc_core.word.story import Story
from sc_core.word.uses import UNCLEAR

_LABEL_WIDTH = 32


def short(label: str) -> str:
    """Cut a long label short, and escape it."""
    return plain(label if len(label) <= _LABEL_WIDTH else f"{label[: _LABEL_WIDTH - 1]}…")


def sense_traces(
    uses: pd.DataFrame, labels: Sequence[str], names: Sequence[str], with_shapes: bool = False
) -> list[dict[str, Any]]:
    """Draw each sense's clear uses, then the unclear. `customdata` is a row's label in `uses`."""
    kinds = [
        (label, sense_colour(n), uses["clear"] & uses["sense"].eq(n))
        for n, label in enumerate(labels)
    ]
    kinds.append((UNCLEAR, NEUTRAL, ~uses["clear"] & uses["sense"].ne(EXCLUDED)))
    traces = []
    for label, colour, rows in kinds:
        marker = {"color": colour, "size": 8, "opacity": 0.8}
        shapes = (
            {"symbol": [SYMBOLS[n] for n in uses["period_number"][rows]]} if with_shapes else {}
        )
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": short(label),
                "x": uses["x"][rows].tolist(),
                "y": uses["y"][rows].tolist(),
                "marker": marker | shapes,
                "customdata": [[row] for row in uses.index[rows]],
                "hovertext": [
                    hover(use, names[use.period_number]) for use in uses[rows].itertuples()
                ],
                "hoverinfo": "text",
            }
        )
    return traces


def sense_cloud_figure(story: Story, points: Floats) -> go.Figure:
    """Draw the uses, with a colour for each sense and a shape for each period."""
    uses, names = story.uses.table.assign(x=points[:, 0], y=points[:, 1]), story.uses.names
    traces = [t for t in sense_traces(uses, story.labels, names, with_shapes=True) if t["x"]]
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
        xaxis={
            "title": "Share of the period's clear uses",
            "tickformat": ".0%",
            "range": [-0.03, 1.03],
        },
        yaxis={
            "tickvals": list(range(count)),
            "ticktext": labels,
            "range": [count - 0.5, -0.5],
            "zeroline": False,
            "showgrid": False,
        },
    )
