"""The recipe in docs/architecture.md is all that a new method needs."""

import io
import re
import sys
from pathlib import Path

import pandas as pd
import pytest
from scipy.spatial.distance import cosine
from streamlit.testing.v1 import AppTest

from sc_core import Study
from sc_core.methods import METHODS

ROOT = Path(__file__).parents[2]


@pytest.fixture
def centres(monkeypatch):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    exec(re.search("```py\n(.*?)```", page, re.DOTALL)[1], file := {})
    monkeypatch.setitem(METHODS, "centres", file["Centres"]())


def test_it_is_ranked_compared_reported_and_credited(centres, run, tmp_path, evidence):
    command = ["tutorial", "--method", "centres"]
    run(
        "rank",
        *command,
        "--periods",
        "1820-1859,1860-1899,1995-2024",
        "--output",
        tmp_path / "a.csv",
    )
    table = pd.read_csv(tmp_path / "a.csv")
    assert set(table["word"][:2]) == {"gay", "cell"} and table["pair"][0].endswith("1995-2024")
    assert "method=centres" in table["about"][0] and "Aida" not in table["about"][0]
    a, b = evidence(Study("tutorial"), "gay").by_period()
    gay = pd.read_csv(io.StringIO(run("rank", *command, "--words", "gay", "--format", "csv").out))
    assert gay["score"][0] == pytest.approx(cosine(a.mean(0), b.mean(0)), rel=1e-3)
    assert "centres" in run("compare", "tutorial", "--methods", "shift,centres").out
    assert (
        "no test against chance"
        in run("report", *command, "--words", "gay", "--projection", "pca").out
    )


def test_it_is_in_the_dashboard(centres, monkeypatch):
    monkeypatch.setattr("sc_core.measure.projection.warm_up", lambda after_seconds: None)
    monkeypatch.setattr("pages.state.jobs._done_soon", lambda job, patience=0: job.done(60))
    # Streamlit puts the app in its place, which later tests' child processes would then run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    app.query_params.update(corpus="tutorial", method="centres")
    app.run()
    assert not app.exception
    assert "Centres" in app.selectbox(key="widget-method").options
    assert set(app.dataframe[0].value["word"][:2]) == {"gay", "cell"}
