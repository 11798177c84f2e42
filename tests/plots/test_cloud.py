import numpy as np
import pandas as pd

from sc_core.plots.cloud import cloud_figure
from sc_core.plots.style import ellipse
from sc_core.word.cloud import Cloud


def test_hover_marks_the_word_and_keeps_corpus_text_as_text():
    uses = pd.DataFrame({"period_number": [1, 0, 1, 0], "x": [0, 1, 2, 3.0], "y": [1, 0, 3, 2.0]})
    uses = uses.assign(year=1850, document="d", left="<a href=x> & ", word="cell", right=".")
    figure = cloud_figure(Cloud(("<i>old", "new"), uses, np.eye(2)))
    old, new = (trace for trace in figure.data if trace.customdata)
    assert old.name == "&lt;i&gt;old"
    assert old.hovertext[0].endswith("&lt;a href=x&gt; &amp; <b>cell</b>.")
    assert [row for (row,) in new.customdata] == [0, 2]


def test_an_ellipse_lies_two_standard_deviations_out():
    points = np.random.default_rng(0).normal(size=(50, 2)) @ [[3, 1], [0, 0.5]] + 4
    trace = ellipse("red", points)
    gaps = np.column_stack([trace["x"], trace["y"]]) - points.mean(0)
    np.testing.assert_allclose(np.vecdot(gaps @ np.linalg.inv(np.cov(points.T)), gaps), 4)
