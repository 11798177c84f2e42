import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from sc_core.evaluate.gold import read_gold
from sc_core.plots.ranks import gold_figure
from sc_core.runtime.errors import UserError


@pytest.mark.parametrize(
    "content",
    [
        "plane_nn\t0.9\nTür\t0.25\n",
        "plane_nn 0.9\r\n\r\nTu\u0308r  0.25",
        "Word,Score\nplane_nn,0.9\n,\nTür,0.25\n",
        'My gold, 2024\n\nword;change\n"plane_nn";0,9\nTür;0,25\n',
        "word,change\nplane_nn,０．９\nTür,0.25\nTotal,1.15\n",
        "Lexeme\tPOS\tLSC\nplane_nn\tN\t0.9\nTür\tN\t0.25\n",
        "lemma\tCOMPARE\tchange_graded\nplane_nn\t1\t0.9\nTür\t4\t0.25\n",
        "lemma\tCOMPARE\nplane_nn\t-0.9\nTür\t-0.25\nother\tnan\n",
    ],
)
def test_gold_tables_as_people_save_them(tmp_path, content):
    (tmp_path / "gold.csv").write_bytes(content.encode())
    assert read_gold("tutorial", tmp_path / "gold.csv").graded == {"plane_nn": 0.9, "Tür": 0.25}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\t1\t2\nb\t3\t4", "several columns"),
        ("a\t1\na\t2", "two different"),
        ("a\nb", "no rows"),
        ("a\t1\nb\t0.5*", "plain number"),
        ("a\tabout 0.9\nb\t0.5", "plain number"),
        ("a\t#DIV/0!\nb\t0.5", "plain number"),
    ],
)
def test_ambiguous_gold_is_refused(tmp_path, content, message):
    (tmp_path / "gold.txt").write_text(content)
    with pytest.raises(UserError, match=message):
        read_gold("tutorial", tmp_path / "gold.txt")


def test_a_wug_set_has_its_own_gold(data):
    graded = read_gold(str(data / "dwug_en.zip")).graded
    assert len(graded) == 46
    assert graded["plane_nn"] > graded["tree_nn"]


def gold_from(tmp_path, content, **choices):
    (tmp_path / "gold.csv").write_text(content)
    return read_gold("tutorial", tmp_path / "gold.csv", **choices)


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_judgments_added_to_a_saved_ranking_are_the_gold(run, tmp_path, ending):
    saved, people = tmp_path / f"ranking{ending}", [0.1, 0.9, 0.3, 0.3, 0.7, 0.0]
    run("rank", "tutorial", "--output", saved)
    command = ["evaluate", "tutorial", "--gold", saved, "--format", "json"]
    assert "Say which column" in run(*command, status=2).err
    table = pd.read_csv(saved) if ending == ".csv" else pd.read_excel(saved, engine="openpyxl")
    table["Human"] = people
    (table.to_csv if ending == ".csv" else table.to_excel)(saved, index=False)
    output, expected = run(*command), spearmanr(table["score"], people).statistic
    assert json.loads(output.out)["spearman"] == pytest.approx(expected)
    assert "“human”" in output.err and "higher means more change" in output.err
    opposite = run(*command, "--gold-direction", "similarity").out
    assert json.loads(opposite)["spearman"] == pytest.approx(-expected)


@pytest.mark.parametrize(
    ("content", "question", "answer"),
    [
        ("word,score,human\na,9,0.4\nb,1,0.5", "which column", {"column": "Human"}),
        ("word,ann,bob\na,9,0.4\nb,1,0.5", "which column", {"column": "bob"}),
        ("word,human\na,3.9\nb,1.2", "more change or less", {"direction": "similarity"}),
        ("word,Similarity\na,0.9\nb,0.2", "more change or less", {"direction": "similarity"}),
        ("word,place\nb,1\nc,3\nd,4\ne,2\na,5", "more change or less", {"direction": "similarity"}),
    ],
)
def test_what_is_unclear_is_asked(tmp_path, content, question, answer):
    with pytest.raises(UserError, match=question):
        gold_from(tmp_path, content)
    graded = gold_from(tmp_path, content, **answer).graded
    assert graded["b"] > graded["a"]


@pytest.mark.parametrize("header", ["", "word,change\n"])
def test_rows_that_are_not_read_are_reported(tmp_path, header):
    gold = gold_from(tmp_path, f"{header}x,n/a\na,1\ny,\nb,2\nA,1\nz,unsure\n,5\n")
    assert gold.graded == {"a": 1, "b": 2}
    assert [note.split(": ")[1] for note in gold.notes[1:]] == ["y.", "x, z.", "5.", "a."]
    with pytest.raises(UserError, match="same number"):
        gold_from(tmp_path, f"{header}a,1\nb,1\nc,1")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 50)), min_size=3, max_size=20))
def test_the_chart_shows_the_agreement_that_there_is(pairs):
    table = pd.DataFrame(pairs, columns=["gold", "score"]).sort_values("score", ascending=False)
    assume(table.nunique().min() > 1)
    points = gold_figure(table.assign(word="w")).data[1]
    plotted = np.corrcoef(points.x, points.y)[0, 1]
    assert plotted == pytest.approx(spearmanr(table["gold"], table["score"]).statistic, abs=1e-9)
