import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sc_core import (
    Study,
    UserError,
    ablations,
    analyse,
    concordance,
    headline,
    rank,
    rank_groups,
    word_story,
)
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.labels import join_labels, split_labels
from sc_core.embed.encoder import Encoder
from sc_core.embed.recipe import ModelTraits
from sc_core.ranking.ranking import rank_scores
from sc_core.study.settings import Settings
from sc_core.word.views import VIEWS


def test_any_column_can_be_compared():
    by_party = Study("sotu", periods=["democratic", "Republican"])
    assert by_party.names == ("Democratic", "Republican")
    assert by_party.space.key == Study("sotu", by="Party", periods=by_party.names).space.key
    assert Study("sotu", by="delivery").names == ("spoken", "written")
    with pytest.raises(UserError, match="no column genre"):
        Study("sotu", by="genre")
    with pytest.raises(UserError, match="No document has Green as its party"):
        Study("sotu", by="party", periods=["Green", "Whig"])


def test_a_label_may_hold_a_comma():
    labels = ["Lyall, Edna", 'The "Other"']
    assert split_labels(join_labels(labels)) == labels


def test_with_three_groups_a_word_is_ranked_by_its_most_different_pair(write_jsonl):
    documents = enumerate(BUILTIN["tutorial"].read())
    records = [
        {"text": d.text, "era": "new" if d.year > 1900 else "ab"[n % 2]} for n, d in documents
    ]
    study = Study(write_jsonl(records), periods=["a", "b"])
    table = rank_groups(study, ["a", "b", "new"], ["gay", "river", "zyzzyva"]).set_index("word")
    pair = split_labels(table.loc["gay", "pair"])
    alone = rank(study.with_periods(pair), ["gay"]).iloc[0]
    assert (list(table.index), pair[1]) == (["gay", "river", "zyzzyva"], "new")
    assert list(table.loc["gay", ["score", "p_value"]]) == [alone["score"], 3 * alone["p_value"]]


def test_chinese_words_are_discovered(write_jsonl, tiny_model):
    lines = [f"第{n}天他的手机{'坏了' if n % 2 else '很贵'}。" for n in range(20)]
    study = Study(
        write_jsonl({"text": t, "group": n % 2} for n, t in enumerate(lines)), model=tiny_model
    )
    table = rank(study).dropna(subset="score").set_index("word")
    assert table.loc["手机", ["uses_a", "uses_b", "pos"]].tolist() == [10, 10, "NOUN"]
    assert "的" not in table.index


def test_after_a_kill_only_the_unread_uses_are_read(tiny_model, empty_home, monkeypatch):
    code = f"""
import os
from sc_core import Study, rank
from sc_core.embed import encoder
encoder._WINDOWS_A_ROUND = 100
kill = lambda stage, done, total: stage.endswith("uses") and done > 0.6 * total and os.kill(os.getpid(), 9)
rank(Study("tutorial", model={tiny_model!r}, method="sibling"), progress=kill)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode != 0
    asked, stream = [], Encoder.stream
    monkeypatch.setattr(
        Encoder, "stream", lambda self, p, *rest: asked.append(len(p)) or stream(self, p, *rest)
    )
    assert rank_scores(Study("tutorial", model=tiny_model, method="sibling"))["score"].count() == 6
    assert 0 < sum(asked) <= 280


NEED_MORE = ("neighbours", "definitions", "validation")
THREE = ["1820-1859", "1860-1899", "1995-2024"]


def test_a_report_on_three_periods_gives_the_rankings_verdict(run):
    command = ["tutorial", "--periods", ",".join(THREE)]
    (row,) = json.loads(run("rank", *command, "--words", "gay", "--format", "json").out)
    assert row["p_value"] < 1e-4 and row["pair"].endswith(",1995-2024")
    periods = row["pair"].replace("-", "–").replace(",", " against ")
    result = re.search("<h3>(.*?)</h3>", run("report", *command, "--word", "gay").out)[1]
    assert result.startswith(f"Changed · score {row['score']:.2f}") and periods in result


def test_every_view_of_a_word_is_about_the_periods_that_it_names():
    study = Study("tutorial", periods=THREE)
    word = analyse(study, "cell", projection="pca")
    for view in ("senses", "uses", "cloud", "timeline", "concordance"):
        assert tuple(word.table(view)["period"].unique()) == study.names
    assert "%), from 1820–1859 to 1995–2024." in headline(word.story())
    assert word.pair().label == rank(study, "cell")["pair"][0]
    chosen = analyse(study, "cell", pair="1820-1859, 1860-1899")
    alone = analyse(Study("tutorial", periods=THREE[:2]), "cell")
    assert chosen.ablations()["full"].score == alone.ablations()["full"].score
    with pytest.raises(UserError, match="compares only two periods"):
        ablations(study)


def test_periods_given_beside_a_study_take_the_place_of_its_own():
    study, ranges = Study("tutorial"), ["1820-1839", "2010-2024"]
    table = concordance(study, "cell", ranges).table
    assert set(table["period"]) == {"1820–1839", "2010–2024"}
    assert not table["year"].between(1840, 2009).any()
    assert word_story(study, "cell", ranges).uses.names == ["1820–1839", "2010–2024"]
    by_party = Study("sotu", periods=["Whig", "Federalist"])
    assert by_party.with_periods(["1790-1800", "1801-1810"]).names == ("1790–1800", "1801–1810")


def test_a_pair_is_the_study_of_those_two_periods():
    pair, alone = Study("tutorial", periods=THREE).pair(0, 2), Study("tutorial", periods=THREE[::2])
    assert pair.key == alone.key
    assert rank(pair).equals(rank(alone))


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in NEED_MORE])
def test_python_gives_the_command_lines_table_with_the_edits_applied(run, view, empty_home):
    shutil.copytree(Path(__file__).parents[1] / "workspace-1" / "senses", empty_home / "senses")
    table = analyse(Study("tutorial"), "cell", projection="pca").table(view)
    printed = run(
        "word", "cell", "tutorial", "--show", view, "--projection", "pca", "--format", "json"
    )
    assert json.loads(printed.out) == json.loads(table.to_json(orient="records"))
    assert ("telephone" in printed.out) >= (view in ("senses", "uses", "timeline"))


def test_resolving_settings_touches_neither_disk_nor_network(monkeypatch):
    traits = ModelTraits("int8", lens_layers=("last4",))
    with monkeypatch.context() as patch:
        for name in (
            "os.stat",
            "os.scandir",
            "os.listdir",
            "io.open",
            "builtins.open",
            "socket.socket",
        ):
            patch.setattr(name, None)
        settings = Settings(model="someone/unknown", metric="kl", lens="on").resolved("de", traits)
    assert (settings.method, settings.covariance, settings.precision) == ("sibling", "full", "int8")


def test_the_same_years_of_two_corpora_are_two_periods(write_jsonl):
    rows = [{"text": d.text, "year": d.year} for d in BUILTIN["tutorial"].read()]
    files = write_jsonl(rows[::2], "plays.jsonl"), write_jsonl(rows[1::2], "poems.jsonl")
    cloud = analyse(Study(*files, periods=["1820-1899"] * 2), "cell", projection="pca").table(
        "cloud"
    )
    assert cloud["period"].value_counts().to_dict() == {
        "plays, 1820–1899": 20,
        "poems, 1820–1899": 20,
    }
