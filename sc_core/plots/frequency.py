"""Score against frequency, with what chance alone would give."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sc_core.methods.baselines import CHANGED, Baseline
from sc_core.plots.style import ACCENT, NEUTRAL, figure, word_points
from sc_core.runtime.errors import UserError

_WORDS_A_STEP = 150
_LABELLED = 5


def frequency_figure(ranking: pd.DataFrame, baseline: Baseline) -> go.Figure:
    scored = ranking.dropna(subset="score")
    if scored.empty:
        raise UserError("No word has a score, so there is nothing to draw.")
    scored = scored.assign(uses=scored[["uses_a", "uses_b"]].min(axis=1))
    groups = {"Words": (scored, NEUTRAL)}
    if (changed := baseline.stands_out(scored)) is not None:
        groups = {"Other words": (scored[~changed], NEUTRAL), CHANGED: (scored[changed], ACCENT)}
    traces = [
        word_points(words, "uses", "score", colour, scored["word"].head(_LABELLED)) | {"name": name}
        for name, (words, colour) in groups.items()
        if len(words)
    ]
    if baseline.chance:
        traces.append(_chance_line(scored, *baseline.chance))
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


def _chance_line(scored: pd.DataFrame, column: str, name: str) -> dict[str, Any]:
    by_uses = scored.sort_values("uses")
    steps = np.arange(len(by_uses)) * max(1, len(by_uses) // _WORDS_A_STEP) // len(by_uses)
    uses, heights = by_uses[["uses", column]].groupby(steps).median().to_numpy().T
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [0.9 * scored["uses"].min(), *uses, 1.1 * scored["uses"].max()],
        "y": [heights[0], *heights, heights[-1]],
        "name": name,
        "line": {"color": "#009E73", "width": 3},
        "hoverinfo": "name",
    }
