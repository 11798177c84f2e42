"""A word's cloud, one period after another, on fixed axes."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from sc_core.plots.senses import sense_traces, short
from sc_core.plots.style import NEUTRAL, figure
from sc_core.word.timeline import Timeline

_MILLISECONDS_A_PERIOD = 900


def play_figure(timeline: Timeline) -> go.Figure:
    uses, names = timeline.uses.table, timeline.uses.names
    period_numbers = timeline.periods["distance"].dropna().index.tolist()

    def period_traces(period: int) -> list[dict[str, Any]]:
        in_period = uses[uses["period_number"] == period]
        traces = sense_traces(in_period, timeline.sense_labels, names)
        # An empty trace would drop out of the legend.
        return [trace if trace["x"] else trace | {"x": [None], "y": [None]} for trace in traces]

    def showing(frames: list[str] | None) -> list[Any]:
        frame = {"duration": _MILLISECONDS_A_PERIOD, "redraw": True}
        return [frames, {"frame": frame, "transition": {"duration": 0}, "mode": "immediate"}]

    def axis(name: str) -> dict[str, Any]:
        margin = 0.05 * np.ptp(uses[name]) + 1e-6
        return {"visible": False, "range": [uses[name].min() - margin, uses[name].max() + margin]}

    backdrop = {"type": "scatter", "mode": "markers", "x": uses["x"], "y": uses["y"]}
    backdrop |= {"marker": {"color": NEUTRAL, "size": 5, "opacity": 0.25}, "hoverinfo": "skip"}
    steps = [
        {"label": short(names[period]), "method": "animate", "args": showing([str(period)])}
        for period in period_numbers
    ]
    button = {"label": "Play", "method": "animate", "args": showing(None)}
    drawn = figure(
        [*period_traces(period_numbers[0]), backdrop | {"name": "All periods"}],
        height=460,
        xaxis=axis("x"),
        yaxis=axis("y"),
        sliders=[{"steps": steps, "x": 0.1, "len": 0.86, "currentvalue": {"xanchor": "right"}}],
        updatemenus=[
            {
                "type": "buttons",
                "buttons": [button],
                "x": 0,
                "xanchor": "left",
                "y": -0.08,
                "showactive": False,
            }
        ],
    )
    drawn.frames = [
        go.Frame(data=period_traces(period), name=str(period)) for period in period_numbers
    ]
    return drawn
