"""The figure for each view of a word that has one."""

from collections.abc import Callable

import plotly.graph_objects as go

from sc_core.plots import timeline
from sc_core.plots.cloud import cloud_figure
from sc_core.plots.neighbours import neighbours_figure
from sc_core.plots.senses import sense_cloud_figure, shares_figure
from sc_core.word.analysis import WordAnalysis

OF_A_TIMELINE = ("timeline", "frequency", "distance", "heat-map")
FIGURES: dict[str, Callable[[WordAnalysis], go.Figure]] = {
    "senses": lambda word: shares_figure(word.story()),
    "uses": lambda word: sense_cloud_figure(word.story(), word.sense_points()),
    "cloud": lambda word: cloud_figure(word.cloud()),
    "timeline": lambda word: timeline.area_figure(word.timeline()),
    "frequency": lambda word: timeline.rate_figure(word.timeline()),
    "distance": lambda word: timeline.distance_figure(word.timeline()),
    "heat-map": lambda word: timeline.heat_figure(word.timeline()),
    "neighbours": lambda word: neighbours_figure(word.neighbourhood()),
}
