"""What each covariance mode sees of one word."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from sc_core.plots.style import figure, mean_stars, period_colours, period_points
from sc_core.word.ablation import Ablation


def ablation_figures(
    ablations: dict[str, Ablation], periods: Sequence[str], pair: Sequence[str]
) -> dict[str, go.Figure]:
    """Draw a figure for each ablation, with the same axes and the colours that the periods have."""
    numbers = [periods.index(name) for name in pair]
    colours = [period_colours(len(periods))[number] for number in numbers]
    everything = np.concatenate(
        [points for ablation in ablations.values() for points in ablation.points]
    )
    margin = 0.05 * np.ptp(everything, axis=0) + 1e-6
    x_range, y_range = zip(everything.min(0) - margin, everything.max(0) + margin, strict=True)

    def draw(ablation: Ablation) -> go.Figure:
        clouds = [
            period_points(number, points[:, 0], points[:, 1], 5, 0.45, len(periods))
            | {"hoverinfo": "skip"}
            for number, points in zip(numbers, ablation.points, strict=True)
        ]
        return figure(
            [*clouds, mean_stars(ablation.means, pair, 15, colours)],
            height=150,
            showlegend=False,
            xaxis={"visible": False, "range": x_range, "fixedrange": True},
            yaxis={"visible": False, "range": y_range, "fixedrange": True},
        )

    return {mode: draw(ablation) for mode, ablation in ablations.items()}
