"""Score against frequency, with what chance alone would give."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sc_core.plots.style import ACCENT, NEUTRAL, figure, word_points
from sc_core.study.verdict import CHANGED

_WORDS_A_STEP = 150
_LABELLED = 5


def frequency_figure(ranking: pd.DataFrame) -> go.Figure:
    scored = ranking.dropna(subset="score")
    scored = scored.assign(uses=scored[["uses_a", "uses_b"]].min(axis=1))
    tested = "chance" in scored
    changed = scored["verdict"].eq(CHANGED) if tested else pd.Series(False, scored.index)
    groups = {"Other words" if tested else "Words": (~changed, NEUTRAL), CHANGED: (changed, ACCENT)}
    traces = [
        word_points(scored[own], "uses", "score", colour, scored["word"].head(_LABELLED))
        | {"name": name}
        for name, (own, colour) in groups.items()
        if own.any()
    ]
    if tested or "shuffled" in scored:
        traces.append(_chance_line(scored, tested))
    return figure(
        traces,
        height=400,
        margin={"l": 4, "r": 30, "t": 16, "b": 4},
        showlegend=len(traces) > 1,
        xaxis={
            "title": "Uses in the period that has fewer",
            "type": "log",
            "dtick": "D2",
            "minorloglabels": "complete",
        },
        yaxis={"title": "Score"},
    )


def _chance_line(scored: pd.DataFrame, tested: bool) -> dict[str, Any]:
    by_uses = scored.sort_values("uses")
    steps = np.arange(len(by_uses)) * max(1, len(by_uses) // _WORDS_A_STEP) // len(by_uses)
    level = by_uses[["uses", "chance" if tested else "shuffled"]].groupby(steps).median()
    uses, heights = level.to_numpy().T
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [0.9 * scored["uses"].min(), *uses, 1.1 * scored["uses"].max()],
        "y": [heights[0], *heights, heights[-1]],
        "name": "Chance level of the median word" if tested else "Median with periods shuffled",
        "line": {"color": "#009E73", "width": 3},
        "hoverinfo": "name",
    }
