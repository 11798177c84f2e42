"""Dictionaries, tagging, checking and definitions, with the real model."""

import csv
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest

from sc_core import LineChoice, Study, UserError, WholeCorpus, analyse, rank, tag, word_story
from sc_core.corpus.dictionary import Entry, dictionary_file, read_dictionary, rows_of
from sc_core.corpus.files import in_memory
from sc_core.senses.edits import Edits
from sc_core.word import editing
from sc_core.word.check import Check
from sc_core.word.own_senses import with_own_senses
from sc_core.workspace.edits import EditHistory

ROWS = [
    ["cell", "room", "a monk's room; small, bare", "He left his cell, slowly."],
    ["cell", "room", "", "Two *cells* in the café."],
    ["cell", "phone", "a mobile telephone", ""],
    ["go", "move", "", "They went home."],
]
HEADER = ["word", "sense", "definition", "example"]
READ = {
    "cell": [
        Entry("room", ROWS[0][2], ("He left his *cell*, slowly.", "Two *cells* in the café.")),
        Entry("phone", "a mobile telephone"),
    ],
    "go": [Entry("move", "", ("They *went* home.",))],
}


def saved(rows, delimiter=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return in_memory("mine.csv", text.getvalue().encode(encoding))


def workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes, with no senses"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return in_memory("mine.xlsx", file.getvalue())


@pytest.mark.parametrize(
    "file",
    [
        saved([HEADER, *ROWS]),
        saved([HEADER, *ROWS], ";", "cp1252"),
        saved([HEADER, *ROWS], "\t", "utf-16"),
        saved([["My dictionary"], [], ["Word", " SENSE", "Definition", "Examples"], [], *ROWS]),
        saved([row[::-1] for row in [HEADER, *ROWS]]),
        saved([HEADER, ROWS[0], ["", "", *ROWS[1][2:]], ["", *ROWS[2][1:]], ROWS[3]]),
        saved([HEADER, ROWS[0], ["Cell", "Room", *ROWS[1][2:]], *ROWS[2:]]),
        saved([HEADER, *(row for word in READ for row in rows_of(word, READ[word]))]),
        workbook([HEADER, *ROWS]),
    ],
)
def test_a_dictionary_reads_alike_however_it_is_saved(file):
    assert read_dictionary(file, "en") == READ


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["word", "meaning"], ["cell", "room"]], "needs rows under the columns"),
        ([HEADER, ["cell", "room", "", "A small chamber."]], "put \\*asterisks\\* around it"),
        ([HEADER, ["cell", "", "", "A cell."]], "has no sense"),
        ([HEADER, ["cell", "room", "small", " bare", "A cell."]], "more cells than the header"),
        ([HEADER, ["cell", "room", "", ""]], "needs a definition or an example"),
        ([HEADER, ["zyzzyva", "weevil", "a beetle", ""]], "None of the dictionary's words"),
        ([HEADER, *(["cell", f"s{n}", "a", ""] for n in range(101))], "may have 100 senses"),
    ],
)
def test_a_bad_dictionary_gets_one_sentence(rows, message, tmp_path):
    (tmp_path / "mine.csv").write_bytes(saved(rows).data())
    with pytest.raises(UserError, match=message):
        tag(WholeCorpus("tutorial"), tmp_path / "mine.csv")


def test_tag_covers_every_use_and_agrees_with_the_word_command(run):
    printed = run("tag", "tutorial", "--dictionary", "tutorial", "--format", "csv").out
    assert printed.startswith("id,word,document,year,left,match,right,sense,confidence,clear\n")
    tags = pd.read_csv(io.StringIO(printed), keep_default_na=False)
    assert tags["word"].value_counts().eq(80).all() and tags["id"].is_unique
    cell, gay = (tags[tags["word"] == word] for word in ("cell", "gay"))
    assert set(cell["sense"][cell["right"].str.startswith(" phone")]) == {"phone"}
    assert gay["sense"].eq("homosexual").eq(gay["year"] > 1900)[gay["clear"]].mean() > 0.9
    options = [
        "--dictionary",
        "tutorial",
        "--show",
        "concordance",
        "--sense",
        "room",
        "--format",
        "json",
    ]
    lines = json.loads(run("word", "cell", "tutorial", *options).out)
    rooms = cell[cell["sense"].eq("room") & cell["clear"]]
    assert [line["document"] for line in lines] == rooms["document"].tolist() and len(rooms) > 20


def test_german_uses_keep_their_identifiers_and_follow_one_example_a_sense(data, tmp_path):
    with zipfile.ZipFile(data / "dwug_de.zip") as archive:

        def table(ending):
            name = next(n for n in archive.namelist() if n.endswith(ending))
            return pd.read_csv(archive.open(name), sep="\t", quoting=csv.QUOTE_NONE)

        uses, clusters = table("/zersetzen/uses.csv"), table("clusters/opt/zersetzen.csv")
    uses.to_csv(tmp_path / "uses.csv", sep="\t", index=False, quoting=csv.QUOTE_NONE)
    chemical, social = (
        "Die Säure zersetzt das Metall.",
        "Der Zweifel zersetzte die Moral der Armee.",
    )
    rows = [HEADER, ["zersetzen", "a", "", chemical], ["zersetzen", "b", "", social]]
    (tmp_path / "mine.csv").write_bytes(saved(rows).data())
    tags = tag(WholeCorpus(tmp_path / "uses.csv"), tmp_path / "mine.csv")
    assert sorted(tags["id"]) == sorted(uses["identifier"])
    both = tags.merge(clusters, left_on="id", right_on="identifier")
    assert pd.crosstab(both["sense"], both["cluster"]).max(axis=1).sum() / len(both) > 0.85


def test_shares_and_timelines_follow_own_senses_and_an_unused_one_stays():
    cell = analyse(Study("tutorial"), "cell", dictionary="tutorial")
    names = [entry.name for entry in read_dictionary(dictionary_file("tutorial"), "en")["cell"]]
    assert cell.table("senses")["sense"].unique().tolist() == names
    assert cell.table("timeline").filter(like="share: ").columns.str[7:].tolist() == names
    unclear = cell.table("concordance", LineChoice(sense="unclear"))
    assert len(unclear) == 80 - cell.table("senses")["uses"].sum() > 0


def test_a_check_is_stored_step_by_step_and_outlasts_own_senses_and_another_sample(tmp_path):
    study, history = Study("tutorial"), EditHistory.of(tmp_path, ["tutorial"], "gay")
    story = word_story(study, "gay")
    by_period = [story.uses.table.groupby("period_number")["sense"].median()[n] for n in (0, 1)]
    while (check := Check(story, history.current)).undecided or not check.now.is_checked:
        use = check.question
        sense = check.edits.senses[int(by_period[use["period_number"]])]
        history.apply(lambda now, use=use, s=sense: Check(story, now).answered(int(use["key"]), s))
    checked = word_story(study, "gay", edits=history.current)
    assert 20 <= history.steps[0] <= 24 and checked.kind == "replacement"
    assert checked.labels == story.labels and checked.shares["share"].isin([0, 1]).all()
    other = word_story(study.with_settings(max_uses=15, seed=3), "gay", edits=history.current)
    assert other.shares["share"].isin([0, 1]).all()

    renamed = editing.described(checked, 0, "today's", "", checked.edits)
    assert word_story(study, "gay", edits=renamed).shares.equals(checked.shares)
    with pytest.raises(UserError, match="another tab"):
        Check(story, renamed).answered(1, checked.edits.senses[0])
    own = with_own_senses("gay", [checked.entry(0), checked.entry(1)], checked.edits)
    assert own.answered == checked.edits.answered
    merged = word_story(study, "gay", edits=editing.merged(checked, [0, 1], checked.edits))
    assert len(merged.senses) == 1 and merged.edits.answered == checked.edits.answered


def test_a_moved_use_stays_where_it_was_put_when_a_check_begins():
    story = word_story(Study("tutorial"), "cell")
    key = int(story.typical(0, 1)["key"].iloc[0])
    moved = word_story(story.study, "cell", edits=editing.moved(story, [key], 1, Edits()))
    check = Check(moved, moved.edits)
    after = word_story(story.study, "cell", edits=check.answered(int(check.question["key"]), None))
    assert after.uses.table.set_index("key").loc[key, ["sense", "clear"]].tolist() == [1, True]


def test_a_ranking_says_what_a_word_was_and_is_now():
    table = rank(Study("sotu"), ["sanction", "energy", "zyzzyva"]).set_index("word")
    assert "approval" in table["was"]["sanction"] and "fuel" in table["now"]["energy"]
    assert table.loc["zyzzyva", ["was", "now"]].tolist() == ["", ""]


def test_evaluate_checks_senses_with_answers_from_peoples_clusters(data, tmp_path, run):
    kept = ("plane_nn", "graft_nn", "record_nn")
    with zipfile.ZipFile(data / "dwug_en.zip") as archive:
        names = [
            n for n in archive.namelist() if "stats_groupings" in n or any(w in n for w in kept)
        ]
        archive.extractall(tmp_path, names)
    found = [
        json.loads(
            run("evaluate", tmp_path, "--max-uses", 10, "--answers", n, "--format", "json").out
        )
        for n in (0, 20)
    ]
    assert found[0]["sense_words"] == 3 and 0.4 < found[0]["sense_ari"] < found[1]["sense_ari"]
    assert "negative" in run("evaluate", tmp_path, "--answers", -1, status=2).err
