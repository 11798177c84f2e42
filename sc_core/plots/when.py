"""Words by time, in the order in which they changed."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sc_core.methods.baselines import CHANGED
from sc_core.plots.style import figure, plain
from sc_core.ranking.when.dates import Dates

MOST_WORDS = 60
_ROW_HEIGHT = 17


def waves(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the rows that are drawn: the words that changed most or, if none did, any."""
    changed = table[table["verdict"] == CHANGED]
    return (changed if len(changed) else table.dropna(subset="score"))[:MOST_WORDS]


def waves_figure(dates: Dates, table: pd.DataFrame) -> go.Figure:
    """Each cell has a point, whose `customdata` is its word and its span's number."""
    calendar, records = dates.calendar, dates.records
    words = sorted(waves(table)["word"], key=lambda word: records[word]["times"][0])
    names = calendar.span_names
    courses = np.array([records[word]["course"] for word in words], float).reshape(-1, len(names))
    cells = {
        "type": "heatmap",
        "z": courses.clip(0, 1),
        "colorscale": "Viridis",
        "colorbar": {
            "title": "Old (0) to new (1)",
            "thickness": 12,
            "len": 220,
            "lenmode": "pixels",
            "y": 1,
            "yanchor": "top",
        },
        "hoverinfo": "skip",
    }
    rows, columns = np.indices(courses.shape).reshape(2, -1)
    targets = {
        "type": "scatter",
        "mode": "markers",
        "x": columns,
        "y": rows,
        "marker": {"color": "#000000", "size": 16, "opacity": 0},
        "customdata": [
            [words[row], int(column)] for row, column in zip(rows, columns, strict=True)
        ],
        "hovertext": [f"{plain(words[r])}, {names[c]}" for r, c in zip(rows, columns, strict=True)],
        "hoverinfo": "text",
        "showlegend": False,
    }
    starts = calendar.starts
    step = starts[1] - starts[0] if len(starts) > 1 else 1
    times = [
        (t[0], n)
        for n, w in enumerate(words)
        for t in (records[w]["times"], records[w]["second"])
        if t
    ]
    marks = {
        "type": "scatter",
        "mode": "markers",
        "name": "Date of change",
        "x": [(time - starts[0]) / step - 0.5 for time, _ in times],
        "y": [row for _, row in times],
        "marker": {
            "color": "#FFFFFF",
            "size": 8,
            "symbol": "diamond",
            "line": {"color": "#222222", "width": 1},
        },
        "unselected": {"marker": {"opacity": 1}},
        "hoverinfo": "skip",
    }
    plain_axis = {"showgrid": False, "zeroline": False, "fixedrange": True}
    return figure(
        [cells, targets, marks],
        height=max(320, 110 + _ROW_HEIGHT * len(words)),
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 0, "yanchor": "top"},
        margin={"l": 4, "r": 4, "t": 56, "b": 28},
        xaxis={
            "tickvals": list(range(len(names))),
            "ticktext": names,
            "tickangle": -90,
            # A long map's foot is out of sight.
            "side": "top",
            "range": [-0.5, len(names) - 0.5],
            **plain_axis,
        },
        yaxis={
            "tickvals": list(range(len(words))),
            "ticktext": list(map(plain, words)),
            "range": [len(words) - 0.5, -0.5],
            **plain_axis,
        },
    )
