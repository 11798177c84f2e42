"""A word's move among its neighbours, in the aligned space."""

import plotly.graph_objects as go

from sc_core.plots.style import COLOURS, NEUTRAL, SYMBOLS, figure, mean_stars, plain, word_points
from sc_core.study.neighbourhood import Neighbourhood

_LOOKS = {
    "lost": (COLOURS[0], SYMBOLS[0]),
    "kept": (NEUTRAL, "square"),
    "gained": (COLOURS[1], SYMBOLS[1]),
}


def neighbours_figure(around: Neighbourhood) -> go.Figure:
    traces = []
    for fate, (colour, symbol) in _LOOKS.items():
        own = around.neighbours[around.neighbours["fate"] == fate]
        points = word_points(own, "x", "y", colour, own["word"])
        points["marker"]["symbol"] = symbol
        traces.append(points | {"name": fate.capitalize(), "hovertemplate": "%{hovertext}"})
    move = {
        "type": "scatter",
        "mode": "lines",
        "x": around.places[:, 0],
        "y": around.places[:, 1],
        "line": {"color": NEUTRAL, "dash": "dot"},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    labels = [f"<b>{plain(around.word)}, {plain(name)}</b>" for name in around.names]
    stars = mean_stars(around.places, around.names, size=20) | {
        "mode": "markers+text",
        "text": labels,
        "textposition": "bottom center",
        "hovertext": labels,
        "cliponaxis": False,
    }
    return figure(
        [move, *traces, stars],
        height=420,
        margin={"l": 50, "r": 50, "t": 4, "b": 16},
        xaxis={"visible": False},
        yaxis={"visible": False},
    )
