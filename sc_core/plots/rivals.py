"""The words that carried a meaning, through time."""

import plotly.graph_objects as go

from sc_core.plots.senses import short
from sc_core.plots.style import SYMBOLS, figure, plain, sense_colour
from sc_core.word.rivals import Rivals


def rivals_figure(rivals: Rivals) -> go.Figure:
    """A point's `customdata` is its word and its span's number."""
    places = list(range(len(rivals.names)))
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": plain(word),
            "x": places,
            "y": rows["share"].to_numpy(),
            "line": {"color": sense_colour(number), "width": 2.5},
            "marker": {
                "color": sense_colour(number),
                "size": 8,
                "symbol": SYMBOLS[number % len(SYMBOLS)],
            },
            "customdata": [[word, place] for place in places],
            "hovertemplate": "%{y:.0%}",
        }
        for number, (word, rows) in enumerate(rivals.table.groupby("word", sort=False))
    ]
    return figure(
        traces,
        height=380,
        showlegend=True,
        margin={"l": 4, "r": 4, "t": 28, "b": 4},
        xaxis={
            "tickvals": places,
            "ticktext": list(map(short, rivals.names)),
            "tickangle": -40,
            "zeroline": False,
        },
        yaxis={"title": "Share of the meaning", "tickformat": ".0%", "rangemode": "tozero"},
    )
