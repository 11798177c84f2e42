"""One ranking against another: two methods', or a method's and people's."""

import pandas as pd
import plotly.graph_objects as go

from sc_core.methods import METHODS
from sc_core.plots.style import ACCENT, NEUTRAL, figure, word_points

_ALL_LABELLED = 60
_LEADERS_LABELLED = 6


def ranks_figure(table: pd.DataFrame, titles: dict[str, str]) -> go.Figure:
    """Draw the two columns of ranks that `titles` names against each other.

    Among many words, log axes spread the leaders.
    """
    x, y = titles
    is_short = len(table) <= _ALL_LABELLED
    leaders = table[table[[x, y]].min(axis=1) <= _LEADERS_LABELLED]
    points = word_points(table, x, y, ACCENT, (table if is_short else leaders)["word"])
    points["hovertemplate"] = "%{hovertext}: %{x} and %{y}<extra></extra>"
    ends = [1, len(table)]
    agreement = {"type": "scatter", "mode": "lines", "x": ends, "y": ends, "hoverinfo": "skip"}
    axis = {"autorange": "reversed", "zeroline": False}
    axis |= {} if is_short else {"type": "log", "dtick": 1}
    return figure(
        [
            agreement | {"line": {"color": NEUTRAL, "dash": "dot"}},
            points | {"textfont": {"size": 11}, "textposition": "top left"},
        ],
        height=480,
        margin={"l": 4, "r": 30, "t": 16, "b": 4},
        showlegend=False,
        xaxis={"title": titles[x], **axis},
        yaxis={"title": titles[y], **axis},
    )


def gold_figure(table: pd.DataFrame) -> go.Figure:
    """Draw rank against rank, which is what Spearman's correlation compares."""
    scored = table.dropna(subset=["score", "gold"])
    # Tied words share their mean rank, since any order among them would be made up.
    ranks = scored[["gold", "score"]].rank(ascending=False, method="average")
    scored = scored.assign(people=ranks["gold"], rank=ranks["score"])
    people = "Rank by people's judgments (1 is most changed)"
    return ranks_figure(scored, {"people": people, "rank": "Rank by score"})


def methods_figure(table: pd.DataFrame, x: str, y: str) -> go.Figure:
    titles = {name: f"Rank by {METHODS[name].label} (1 is most changed)" for name in (x, y)}
    return ranks_figure(table, titles)
