"""A Plotly figure redrawn for print by Matplotlib, which needs no browser."""

import html
import io
import re
import threading
import warnings
from typing import Any

import matplotlib
import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, ScalarFormatter

_INCHES_WIDE, _PIXELS_AN_INCH, _DOTS_AN_INCH = 6.5, 95, 300
_MARKERS = {
    "circle": "o",
    "diamond": "D",
    "square": "s",
    "triangle-up": "^",
    "triangle-down": "v",
    "cross": "P",
    "x": "X",
    "star": "*",
}
# Labels stay text: in an SVG they can be edited, and a $ starts no formula.
_STYLE: Any = {"font.size": 9, "svg.fonttype": "none", "text.parse_math": False}
# With no random names and no date, the same figure is the same file.
_STYLE["svg.hashsalt"] = "semchange"
# Matplotlib's settings are the whole process's.
_one_at_a_time = threading.Lock()


def to_image(figure: go.Figure, format: str, description: str) -> bytes:
    """Redraw a figure as svg or png, with the description in the file's metadata."""
    with _one_at_a_time, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        page = Figure((_INCHES_WIDE, figure.layout.height / _PIXELS_AN_INCH), layout="constrained")
        axes = page.subplots()
        for trace in figure.data:
            (_heatmap if trace.type == "heatmap" else _scatter)(axes, trace)
        _axis(axes, "x", figure.layout.xaxis)
        _axis(axes, "y", figure.layout.yaxis)
        axes.spines[["top", "right"]].set_visible(False)
        if figure.layout.showlegend is not False and axes.get_legend_handles_labels()[0]:
            page.legend(loc="outside upper left", ncols=3, frameon=False)
        file = io.BytesIO()
        page.savefig(
            file,
            format=format,
            dpi=_DOTS_AN_INCH,
            metadata={"Description": description, "Date": None},
        )
    return file.getvalue()


def _text(label: str | None) -> str:
    return html.unescape(re.sub("</?[bi]>", "", (label or "").replace("<br>", "\n")))


def _scatter(axes: Axes, trace: Any) -> None:
    x, y = np.array(trace.x, float), np.array(trace.y, float)
    # A leading space, because Matplotlib hides a label that begins with an underscore.
    label = f" {_text(trace.name)}" if trace.name and trace.showlegend is not False else None
    if trace.fill:
        axes.fill(x, y, color=trace.fillcolor, alpha=trace.opacity, linewidth=0, label=label)
    if "lines" in trace.mode:
        style, width = ":" if trace.line.dash else "-", 0.7 * (trace.line.width or 2)
        axes.plot(x, y, style, color=trace.line.color, linewidth=width, label=label)
        label = None
    if trace.error_x.array is not None:
        reach = (trace.error_x.arrayminus, trace.error_x.array)
        axes.errorbar(x, y, xerr=reach, fmt="none", color=trace.error_x.color)
    if "markers" in trace.mode:
        _markers(axes, x, y, trace.marker, label)
    for *place, text in zip(x, y, trace.text or (), strict=False):
        if text:
            offset = (0, 7 if trace.marker.symbol == "star" else 4)
            axes.annotate(
                _text(text), tuple(place), offset, textcoords="offset points", ha="center", size=7
            )


def _markers(axes: Axes, x: Any, y: Any, marker: Any, label: str | None) -> None:
    symbols = np.broadcast_to(marker.symbol or "circle", len(x))
    colours = np.broadcast_to(marker.color, len(x))
    # The filled ones come first, and so stand in the legend.
    for symbol in sorted(dict.fromkeys(symbols), key=lambda name: name.endswith("-open")):
        rows, shape = symbols == symbol, symbol.removesuffix("-open")
        size = (marker.size * (0.5 if shape == "diamond" else 0.65)) ** 2
        fill, edge = colours[rows].tolist(), marker.line.color or "none"
        fill, edge = (fill, edge) if shape == symbol else ("none", fill)
        look = {"facecolors": fill, "edgecolors": edge, "alpha": marker.opacity, "zorder": 3}
        axes.scatter(x[rows], y[rows], size, marker=_MARKERS[shape], label=label, **look)
        label = None


def _heatmap(axes: Axes, trace: Any) -> None:
    cells = axes.imshow(np.array(trace.z, float), aspect="auto")
    axes.figure.colorbar(cells, label=_text(trace.colorbar.title.text))


def _axis(axes: Axes, name: str, given: Any) -> None:
    axis = getattr(axes, f"{name}axis")
    axis.set_label_text(_text(given.title.text))
    if given.visible is False:
        axis.set_visible(False)
        axes.spines["bottom" if name == "x" else "left"].set_visible(False)
    if given.type == "log":
        axes.set(**{f"{name}scale": "log"})
        axis.set_major_formatter(ScalarFormatter())
        axis.set_minor_formatter("")
    if given.tickvals:
        end = "center" if given.tickangle == -90 else "right"
        slant = {"rotation": -given.tickangle, "ha": end} if given.tickangle else {}
        axis.set_ticks(given.tickvals, [_text(text) for text in given.ticktext], **slant)
    if given.tickformat == ".0%":
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    if given.range or given.rangemode == "tozero":
        axes.set(**{f"{name}lim": given.range or (0, None)})
    if given.autorange == "reversed":
        axis.set_inverted(True)
