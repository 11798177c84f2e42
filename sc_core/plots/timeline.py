"""A word through its periods. One with too few uses is a gap."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from sc_core.plots.senses import short
from sc_core.plots.style import ACCENT, NEUTRAL, figure, sense_colour
from sc_core.word.timeline import Timeline

_HEIGHT = 300
# A period is drawn this wide on each side, so that one between two gaps still shows.
_HALF_WIDTH = 0.25


def area_figure(timeline: Timeline) -> go.Figure:
    shares = timeline.share_grid
    tops, period_numbers = shares.cumsum(axis=1), shares.index.to_numpy()
    traces = [
        _band(period_numbers, (tops[sense] - shares[sense]).to_numpy(), tops[sense].to_numpy())
        | {"name": short(label), "fillcolor": sense_colour(sense)}
        for sense, label in enumerate(timeline.sense_labels if len(shares) else ())
    ]
    axis = {"title": "Share of clear uses", "tickformat": ".0%", "range": [0, 1]}
    return _over_time(timeline, traces, yaxis=axis, showlegend=True)


def rate_figure(timeline: Timeline) -> go.Figure:
    axis = {"title": "Uses per million words", "rangemode": "tozero"}
    return _over_time(timeline, [_line(timeline, "per_million")], yaxis=axis, showlegend=False)


def distance_figure(timeline: Timeline) -> go.Figure:
    chance = timeline.periods["chance"].dropna()
    band = _band(chance.index.to_numpy(), np.zeros(len(chance)), chance.to_numpy())
    traces = [
        band | {"name": "Within chance", "fillcolor": NEUTRAL, "opacity": 0.3},
        _line(timeline, "distance") | {"name": "Distance from the first period"},
    ]
    return _over_time(timeline, traces, yaxis={"title": "Shift score"}, showlegend=True)


def heat_figure(timeline: Timeline) -> go.Figure:
    cells = {
        "type": "heatmap",
        "z": timeline.distances,
        "colorscale": "Viridis",
        "colorbar": {"title": "Shift", "thickness": 12},
        "hoverongaps": False,
        "hovertemplate": "%{x} and %{y}: %{z:.2f}<extra></extra>",
    }
    return _over_time(timeline, [cells], yaxis=_period_axis(timeline) | {"autorange": "reversed"})


def _over_time(timeline: Timeline, traces: list[dict[str, Any]], **layout: Any) -> go.Figure:
    axis = _period_axis(timeline) | {"range": [-0.5, len(timeline.periods) - 0.5], "tickangle": -40}
    return figure(
        traces, height=_HEIGHT, xaxis=axis, margin={"l": 4, "r": 4, "t": 28, "b": 4}, **layout
    )


def _period_axis(timeline: Timeline) -> dict[str, Any]:
    names = [short(name) for name in timeline.uses.names]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "zeroline": False,
        "showgrid": False,
    }


def _line(timeline: Timeline, column: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": timeline.periods.index,
        "y": timeline.periods[column],
        "line": {"color": ACCENT},
        "marker": {"color": ACCENT, "size": 7},
        "cliponaxis": False,
        "customdata": timeline.periods[["uses"]],
        "hovertemplate": "%{x}: %{y:.3g}, from %{customdata[0]:,} uses<extra></extra>",
    }


def _band(periods: Any, low: Any, high: Any) -> dict[str, Any]:
    """Draw a closed shape for each unbroken run of periods."""
    x, y = [], []
    runs = np.split(np.arange(len(periods)), np.flatnonzero(np.diff(periods) > 1) + 1)
    for run in filter(len, runs):
        places = [periods[run[0]] - _HALF_WIDTH, *periods[run], periods[run[-1]] + _HALF_WIDTH]
        rows = [run[0], *run, run[-1]]
        x += [*places, *places[::-1], None]
        y += [*high[rows], *low[rows[::-1]], None]
    return {
        "type": "scatter",
        "mode": "none",
        "fill": "toself",
        "x": x,
        "y": y,
        "hoverinfo": "name",
    }
