import io
import shlex
import zipfile
from functools import reduce
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from lxml import etree
from PIL import Image

from sc_core import Study, concordance
from sc_core.corpus.store import open_corpus
from sc_core.embed.models import MODELS
from sc_core.plots.word import FIGURES
from sc_core.report.files import WRITERS, Exhibit
from sc_core.report.requests import RankRequest

FORMULAS = ["=1+1", "{=1+1}", "@SUM(A1)", "http://example.org"]


def test_a_files_command_makes_it_again(run, tmp_path):
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    options = ["--periods", "1820-1899,2000-2024", "--max-uses", 30, "--grain", "finer"]
    run("word", "cell", "tutorial", *options, "--output", first)
    record = pd.read_csv(first)["about"][0]
    about = dict(part.split(": ", 1) for part in record.split(" | "))
    assert MODELS["bert-base-uncased"].revision in about["Model revision"]
    assert about["Corpus fingerprint"] == open_corpus("tutorial").key
    assert "layers=6-8" in about["Settings"] and "Aida" in about["Cite"]
    run(*shlex.split(about["Command"])[1:], "--output", second)
    assert first.read_bytes() == second.read_bytes()
    assert "exists already" in run("word", "gay", "tutorial", "--output", first, status=2).err


@pytest.mark.parametrize("show", [name for name in FIGURES if name != "neighbours"])
def test_each_figure_is_an_svg_with_text_and_its_record(run, tmp_path, show):
    run(
        "word",
        "cell",
        "tutorial",
        "--show",
        show,
        "--projection",
        "pca",
        "--output",
        tmp_path / "f.svg",
    )
    drawing = etree.parse(tmp_path / "f.svg")
    assert any("1820–18" in text.text for text in drawing.iterfind(".//{*}text"))
    assert f"--show={show}" in drawing.findtext(".//{*}description")


def test_a_png_is_fit_for_print(run, tmp_path):
    run("compare", "tutorial", "--methods", "shift,mixture", "--output", tmp_path / "f.png")
    with Image.open(tmp_path / "f.png") as image:
        assert (image.width, round(image.info["dpi"][0])) == (1950, 300)
        assert "semchange compare tutorial" in image.info["Description"]


def test_text_in_a_workbook_stays_text():
    exhibit = Exhibit(pd.DataFrame({"word": [*FORMULAS, ""], "score": [1.5, 2, 3, None, 4]}))
    book = openpyxl.load_workbook(io.BytesIO(WRITERS["xlsx"].write(exhibit, {"Command": "=2"})))
    cells = [*book["Table"]["A"][1:5], book["About"]["B1"]]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [
        (t, "s", None) for t in [*FORMULAS, "=2"]
    ]
    assert [cell.value for cell in book["Table"]["B"]] == ["score", 1.5, 2, 3, None, 4]


def test_uses_go_out_as_wug_and_come_back_the_same(run, write_jsonl, tmp_path):
    texts = ['=cmd() "a\tZelle" hier.', "Die Zellen ſind klein.", '"Zelle" ſagt er.']
    path = write_jsonl({"year": 1900 + 50 * (n > 0), "text": t} for n, t in enumerate(texts))
    options = ["--periods", "1900,1950", "--language", "de", "--show", "concordance"]
    run("word", "Zelle", path, *options, "--output", tmp_path / "uses.zip")
    back = concordance(Study(tmp_path / "uses.zip", language="de"), "Zelle").table
    assert back[["period", "year", "word"]].to_numpy().tolist() == [
        ["Group 1900", 1900, "Zelle"],
        ["Group 1950", 1950, "Zellen"],
        ["Group 1950", 1950, "Zelle"],
    ]
    assert back["left"][0] == ' =cmd() "a ' and back["right"][1] == " ſind klein."
    assert b"semchange word Zelle" in zipfile.ZipFile(tmp_path / "uses.zip").comment


def test_the_record_does_not_give_away_folders(write_jsonl, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path.parent)
    path = write_jsonl(
        [{"year": 1, "text": "One."}, {"year": 1900, "text": "A."}, {"year": 2000, "text": "B."}]
    )
    study = Study(path, periods=["1900", "2000"])
    assert f"'~/{tmp_path.name}/corpus.jsonl'" in RankRequest(study).record()["Command"]
    assert tmp_path.name not in str(RankRequest(study).record(names_only=True))


def wug_rows(path):
    with zipfile.ZipFile(path) as archive:
        header, *rows = (
            line.split("\t") for line in archive.read(archive.namelist()[0]).decode().splitlines()
        )
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_durel_tool_finds_each_word_at_its_offsets(run, write_jsonl, tmp_path):
    texts = ["Cæſar kom̃t in die ſchoͤne Zelle.", "Æ Uͤbel m̃̃: Zelle, koͤnig.", "Die Zelle bleibt."]
    path = write_jsonl(
        {"id": "a", "year": year, "text": t} for year in (1700, 1800) for t in texts * 2
    )
    options = ["--periods", "1700,1800", "--language", "de", "--show", "concordance", "--output"]
    rows = []
    for word in ("Zelle", "koͤnig", "die"):
        run("word", word, path, *options, tmp_path / f"{word}.zip")
        rows += wug_rows(tmp_path / f"{word}.zip")
    assert len({row["identifier"] for row in rows}) == len(rows) == 12 + 4 + 8
    # What the tool does to a context on upload.
    rewrites = {"oͤ": "ö", "Uͤ": "Ü", "ſ": "s", "m̃": "mm", "æ": "ae", "Æ": "Ae"}
    for row in rows:
        context = reduce(lambda text, pair: text.replace(*pair), rewrites.items(), row["context"])
        start, end = map(int, row["indexes_target_token"].split(":"))
        assert context[start:end].lower() == row["lemma"].lower()
        assert row["indexes_target_sentence"] == f"0:{len(context)}"


def test_a_blind_export_is_the_same_without_the_senses(run, tmp_path):
    command = ["word", "cell", "tutorial", "--show", "uses", "--output"]
    run(*command, tmp_path / "open.zip")
    run(*command, tmp_path / "blind.zip", "--blind")
    rows = wug_rows(tmp_path / "open.zip")
    assert all(row["description"] for row in rows)
    assert wug_rows(tmp_path / "blind.zip") == [row | {"description": ""} for row in rows]


@pytest.mark.parametrize(
    ("command", "credited"),
    [
        ("rank --method geomm --words dabo", {"Goel"}),
        ("rank --words dabo", {"bert-base", "SemCor", "Aida"}),
        ("word dabo --show neighbours", {"Goel"}),
        ("word dabo --show cloud --method geomm --projection pca", {"bert-base", "SemCor", "Aida"}),
        ("word dabo --show concordance", set()),
        ("compare --methods geomm,procrustes", {"Goel", "Hamilton"}),
    ],
)
def test_a_file_credits_what_made_it_and_nothing_else(
    run, topics, no_floor, tmp_path, command, credited
):
    options = ["--periods", "1900,2000", "--language", "en", "--max-uses", 5]
    run(*command.split(), topics, *options, "--output", tmp_path / "a.csv")
    record = pd.read_csv(tmp_path / "a.csv")["about"][0]
    assert {
        name for name in ("bert-base", "SemCor", "Aida", "Goel", "Hamilton") if name in record
    } == credited
