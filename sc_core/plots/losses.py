"""How training went."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from sc_core.plots.style import ACCENT, NEUTRAL, figure

_STEPS_AVERAGED = 20


def losses_figure(losses: Sequence[float]) -> go.Figure:
    each = pd.Series(losses, range(1, len(losses) + 1))
    lines = {
        "Each step": (each, NEUTRAL, 1),
        f"Mean of {_STEPS_AVERAGED}": (
            each.rolling(_STEPS_AVERAGED, min_periods=1).mean(),
            ACCENT,
            3,
        ),
    }
    traces = [
        {"type": "scatter", "mode": "lines", "name": name, "x": values.index, "y": values}
        | {"line": {"color": colour, "width": width}}
        for name, (values, colour, width) in lines.items()
    ]
    return figure(traces, 240, xaxis={"title": "Step"}, yaxis={"title": "Loss (lower is better)"})
