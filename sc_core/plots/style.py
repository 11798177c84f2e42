"""What all figures share."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sc_core.measure.gaussian import Floats

# From Okabe and Ito's palette, which stays distinct with every kind of colour blindness.
COLOURS = ("#0072B2", "#E69F00")
_MIDDLE_COLOURS = ("#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8A8F98", "#B8AE1F")
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross", "x", "triangle-down", "star")
# Paul Tol's muted palette, also safe, and unlike the periods' colours.
_SENSE_COLOURS = (
    *("#44AA99", "#CC6677", "#7A6FD0", "#999933", "#88CCEE"),
    *("#AA4499", "#117733", "#DDCC77", "#882255", "#661100"),
)
NEUTRAL = "#8A8F98"
ACCENT = "#D55E00"


def plain(text: object) -> str:
    """Escape a label, since Plotly reads tags, entities and $TeX$ in every one."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def sense_colour(sense: int) -> str:
    return _SENSE_COLOURS[sense % len(_SENSE_COLOURS)]


def period_colours(count: int) -> list[str]:
    """Give the first and the last period the usual colours, and the others distinct ones."""
    return [COLOURS[0], *_MIDDLE_COLOURS[: count - 2], COLOURS[1]]


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    shared = {
        "height": height,
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hoverlabel": {"align": "left"},
    }
    return go.Figure(traces, {**shared, **layout})


def period_points(
    period_number: int, x: Any, y: Any, size: int, opacity: float, periods: int = 2
) -> dict[str, Any]:
    marker = {
        "color": period_colours(periods)[period_number],
        "symbol": SYMBOLS[period_number],
        "size": size,
        "opacity": opacity,
    }
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker}


def mean_stars(
    means: Floats, names: Sequence[str], size: int, colours: Sequence[str] = ()
) -> dict[str, Any]:
    outline = {"color": "#222222", "width": 1.5}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": "Means",
        "x": means[:, 0],
        "y": means[:, 1],
        "marker": {
            "symbol": "star",
            "size": size,
            "color": colours or period_colours(len(names)),
            "line": outline,
        },
        "unselected": {"marker": {"opacity": 1}},
        "hovertext": [f"Mean of {plain(name)}" for name in names],
        "hoverinfo": "text",
        "showlegend": False,
    }


def ellipse(colour: str, points: Floats) -> dict[str, Any]:
    """Draw the outline two standard deviations from the centre of these points."""
    variances, axes = np.linalg.eigh(np.cov(points.T))
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = points.mean(axis=0) + (2 * circle * np.sqrt(variances.clip(0))) @ axes.T
    return {
        "type": "scatter",
        "mode": "lines",
        "x": outline[:, 0],
        "y": outline[:, 1],
        "line": {"color": colour, "width": 1.5},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def word_points(
    table: pd.DataFrame, x: str, y: str, colour: str, labelled: Iterable[str]
) -> dict[str, Any]:
    """Draw a point for each word, with the word as its `customdata`."""
    named = set(labelled)
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": table[x],
        "y": table[y],
        "marker": {"color": colour, "size": 7, "opacity": 0.7},
        "customdata": table[["word"]].to_numpy().tolist(),
        "text": [plain(word) if word in named else "" for word in table["word"]],
        "textposition": "top center",
        "cliponaxis": False,
        "hovertext": [plain(word) for word in table["word"]],
        "hovertemplate": "%{hovertext}: %{y:.3g}<extra></extra>",
    }
