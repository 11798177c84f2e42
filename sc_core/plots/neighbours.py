"""A word's move among its neighbours, in the aligned space."""

import numpy as np
import plotly.graph_objects as go

from sc_core.measure.gaussian import Floats
from sc_core.plots.style import COLOURS, NEUTRAL, SYMBOLS, figure, mean_stars, plain, word_points
from sc_core.word.neighbourhood import Neighbourhood

_LABEL_WIDTH, _LABEL_HEIGHT, _NUDGES = 0.25, 0.09, 60
_LOOKS = {
    "lost": (COLOURS[0], SYMBOLS[0]),
    "kept": (NEUTRAL, "square"),
    "gained": (COLOURS[1], SYMBOLS[1]),
}


def neighbours_figure(around: Neighbourhood) -> go.Figure:
    points = _spread_out(around.places)
    places, traces = points[:2], []
    neighbours = around.neighbours.assign(x=points[2:, 0], y=points[2:, 1])
    for fate, (colour, symbol) in _LOOKS.items():
        with_fate = neighbours[neighbours["fate"] == fate]
        dots = word_points(with_fate, "x", "y", colour, with_fate["word"])
        dots["marker"]["symbol"] = symbol
        traces.append(dots | {"name": fate.capitalize(), "hovertemplate": "%{hovertext}"})
    move = {
        "type": "scatter",
        "mode": "lines",
        "x": places[:, 0],
        "y": places[:, 1],
        "line": {"color": NEUTRAL, "dash": "dot"},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    labels = [f"<b>{plain(around.word)}, {plain(name)}</b>" for name in around.names]
    stars = mean_stars(places, around.names, size=20) | {
        "mode": "markers+text",
        "text": labels,
        "textposition": "top center",
        "hovertext": labels,
        "cliponaxis": False,
    }
    return figure(
        [move, *traces, stars],
        height=420,
        margin={"l": 50, "r": 50, "t": 4, "b": 4},
        xaxis={"visible": False},
        yaxis={"visible": False},
    )


def _spread_out(points: Floats) -> Floats:
    """Fit points in a unit square, and nudge them up or down until their labels are clear."""
    points = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
    for _ in range(_NUDGES):
        across, up = (points[:, None] - points).transpose(2, 0, 1)
        overlap = (np.abs(across) < _LABEL_WIDTH) * (_LABEL_HEIGHT - np.abs(up)).clip(0)
        points[:, 1] += (np.sign(up) * overlap).sum(axis=1) / 3
    return points
