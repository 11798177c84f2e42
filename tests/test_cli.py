import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from scipy.stats import spearmanr

from sc_core.cli import main
from sc_core.runtime.paths import ASSETS


def test_rank_two_files_as_csv(run, tmp_path, tiny_model):
    for name, place in [("a", "prison"), ("b", "pocket")]:
        lines = [f"The cell in {place} {n} was by a river." for n in range(6)]
        (tmp_path / f"{name}.txt").write_text("\n".join(lines))
    (tmp_path / "words.txt").write_text("prison\r\ncell\r\n\r\nriver\r\n", "utf-16")
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    options = ["--method", "sibling", "--model", tiny_model, "--format", "csv"]
    output = run("rank", *files, "--words", tmp_path / "words.txt", *options)
    header, first, second, last = csv.reader(io.StringIO(output.out))
    assert header == ["word", "rank", "score", "uses_a", "uses_b"]
    assert (first[1], second[1], first[3:]) == ("1", "2", ["6", "6"])
    assert float(first[2]) > float(second[2])
    assert last == ["prison", "", "", "6", "0"]
    assert "prison: Too few uses" in output.err
    assert run("rank", *files, *options).out == output.out.replace("prison,,,6,0\n", "")


def test_inspect(run, write_jsonl):
    path = write_jsonl([{"text": "One cell, two.", "year": 1850}, {"text": "Three", "year": 1990}])
    expected = {"documents": 2, "tokens": 4, "years": [1850, 1990]}
    assert json.loads(run("inspect", path, "--format", "json").out).items() >= expected.items()
    undated = write_jsonl([{"text": "One"}], "undated.jsonl")
    assert json.loads(run("inspect", undated, "--format", "json").out)["years"] is None


def test_evaluate_equals_scipy(run, tmp_path, tiny_model):
    gold = {"gay": 0.9, "cell": 0.7, "river": 0.1, "bread": 0.2, "zyzzyva": 0.5}
    (tmp_path / "gold.txt").write_text("".join(f"{w}\t{v}\n" for w, v in gold.items()))
    options = ["tutorial", "--model", tiny_model, "--format", "json"]
    result = json.loads(run("evaluate", *options, "--gold", tmp_path / "gold.txt").out)
    rows = json.loads(run("rank", *options, "--words", "gay,cell,river,bread").out)
    expected = spearmanr([row["score"] for row in rows], [gold[row["word"]] for row in rows])
    assert (result["spearman"], result["words"]) == (pytest.approx(expected.statistic), 4)


def test_shift_prints_p_and_q_and_says_when_documents_are_too_few(run, tmp_path):
    documents = [json.loads(line) for line in (ASSETS / "tutorial.jsonl").read_text().splitlines()]
    for name, old in [("a", True), ("b", False)]:
        own = (d["text"] for d in documents if (d["year"] < 1900) == old)
        (tmp_path / f"{name}.txt").write_text("\n".join(own))
    output = run(
        "rank", tmp_path / "a.txt", tmp_path / "b.txt", "--words", "river,gay", "--format", "csv"
    )
    header, gay, river = csv.reader(io.StringIO(output.out))
    assert header == ["word", "rank", "score", "uses_a", "uses_b", "p_value", "q_value"]
    assert (gay[0], river[0]) == ("gay", "river")
    assert float(gay[6]) < 0.001 < float(river[6])
    assert "too few documents" in output.err


@pytest.mark.parametrize(
    "arguments",
    [
        "rank absent.txt tutorial",
        "rank tutorial --words absent.txt",
        "rank tutorial --words ,",
        "rank tutorial --periods then,now",
        "rank tutorial --model /absent/model/folder",
        "rank tutorial --metric kl --covariance full",
        "rank tutorial --format pdf",
        "evaluate tutorial",
        "rank tutorial --method geomm",
        "rank ~nobody-at-all/a.txt tutorial",
        "rank tutorial --vectors-a ~nobody-at-all --vectors-b b",
        "rank tutorial --scheduler nonsense://nowhere",
        "word zyzzyva tutorial",
        "word zyzzyva tutorial --show concordance",
        "word cell tutorial --blind",
        "report tutorial --shuffle-periods",
        "word cell tutorial --show nonsense",
        "word cell tutorial --output cell.pdf",
        "report tutorial --output .",
        "compare tutorial --methods shift",
        "planted tutorial",
        "adapt tutorial --epochs 0",
        "--port 99999",
        "frobnicate",
    ],
)
def test_a_mistake_exits_2_with_one_line(run, arguments):
    output = run(*arguments.split(), status=2)
    assert (output.out, output.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    "command",
    [
        "rank",
        "word",
        "report",
        "compare",
        "ablations",
        "evaluate",
        "planted",
        "adapt",
        "inspect",
        "lens",
    ],
)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: semchange {command}" in capsys.readouterr().out


def test_rank_by_a_column_with_three_groups(run, tmp_path):
    documents = [json.loads(line) for line in (ASSETS / "tutorial.jsonl").read_text().splitlines()]
    rows = [[d["text"], "C" if d["year"] > 1900 else "AB"[n % 2]] for n, d in enumerate(documents)]
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Text", "Era"], *rows, ["", "A"]])
    output = run(
        "rank",
        tmp_path / "a.csv",
        "--by",
        "era",
        "--periods",
        "A,B,C",
        "--words",
        "gay",
        "--format",
        "csv",
    )
    (row,) = csv.DictReader(io.StringIO(output.out))
    assert row["pair"] in ("A,C", "B,C")
    assert "Skipped a.csv, row 482: it has no text." in output.err


def test_help_loads_no_heavy_library():
    code = "import sys, sc_core.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", "pandas", "scipy", "sklearn", "streamlit"} & set(loaded)


def test_durels_layout_is_scored_by_geomm(run, topics, tmp_path, no_floor):
    for number, line in enumerate(Path(topics).read_text().splitlines()):
        record = json.loads(line)
        (tmp_path / f"dta{record['year'] // 100}").mkdir(exist_ok=True)
        (tmp_path / f"dta{record['year'] // 100}" / f"{number}.txt").write_text(record["text"])
    rows = ["Lexeme\tPOS\tLSC", "Drifter\tNN\t-1.2", "dabo_nn\tNN\t-3.9", "fabo\tNN\t-3.9"]
    (tmp_path / "durel.tsv").write_text("\n".join(rows))
    result = json.loads(run("evaluate", tmp_path, "--method", "geomm", "--format", "json").out)
    assert (result["words"], round(result["spearman"], 2)) == (3, 0.87)
