import io
from dataclasses import replace

import openpyxl
import pytest

from sc_core import Study, UserError, analyse, word_story
from sc_core.corpus.files import in_memory
from sc_core.report.label_sheets import blank_sheet, read_labels
from sc_core.report.word_requests import WordReportRequest
from sc_core.word.validation import CANNOT_TELL, OTHER, Validation
from sc_core.workspace.bin import Bin
from sc_core.workspace.corpora import Library
from sc_core.workspace.validations import StoredValidation


@pytest.fixture(scope="module")
def drawn():
    return Validation.drawn(word_story(Study("tutorial"), "gay"), 20)


def test_alpha_equals_krippendorffs_worked_example(drawn):
    """The nominal example of his "Computing Krippendorff's alpha-reliability" (2011)."""
    rows = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    for person, row in zip("ABCD", rows, strict=True):
        pairs = zip(drawn.items, row, strict=False)
        drawn = drawn.labelled(
            person, {i.id: CANNOT_TELL if c == "." else int(c) for i, c in pairs}
        )
    assert drawn.alpha == pytest.approx(0.743, abs=0.001)


def test_a_sheet_goes_out_blind_and_comes_back(drawn):
    periods = [item.period_number for item in drawn.items]
    assert sum(periods) == 20 == len(periods) / 2 and periods != sorted(periods)
    item = drawn.items[0]._replace(left="=1+1 ")
    book = openpyxl.load_workbook(
        io.BytesIO(blank_sheet(replace(drawn, items=(item, *drawn.items[1:]))))
    )
    sheet = book["Uses"]
    assert [cell.value for cell in sheet[1]] == ["id", "left", "word", "right", "sense"]
    assert sheet["B2"].data_type == "s" and not any(cell.value for cell in sheet["E"][1:])
    answers = [book["Senses"]["A3"].value, 1, drawn.senses[1].upper(), "Can’t tell", "other"]
    for row, answer in enumerate(answers, 2):
        sheet.cell(row, 5, answer)
    book.save(file := io.BytesIO())
    labels = read_labels(drawn, in_memory("back.xlsx", file.getvalue()))
    assert labels == dict(
        zip([i.id for i in drawn.items], [1, 0, 1, CANNOT_TELL, OTHER], strict=False)
    )
    as_csv = f"Filled in\n\nSense;ID\n2;{item.id}\n".encode("utf-16")
    assert read_labels(drawn, in_memory("back.csv", as_csv)) == {item.id: 1}
    for row, message in [
        ("u1,1", "another sample"),
        (f"{item.id},9", "none of the senses"),
        ("", "no labels"),
    ]:
        with pytest.raises(UserError, match=message):
            read_labels(drawn, in_memory("back.csv", f"id,sense\n{row}\n".encode()))


def test_labels_correct_the_shares_and_reach_the_report(drawn, tmp_path):
    study = Study("tutorial")
    stored = StoredValidation(Library(tmp_path).edit_history(study.sources, "gay"))
    stored.start(drawn)
    today = max(range(2), key=drawn.our_counts[1].__getitem__)
    labels = {item.id: today if item.period_number else 1 - today for item in drawn.items}
    for person in ("First", "second", " SECOND "):
        stored.replace_labels(person, labels)
    stored.start(drawn)
    assert list(stored.current.labels) == ["First", "second"] and stored.current.alpha == 1
    analysis = analyse(study, "gay", workspace=tmp_path)
    old = analysis.table("validation").iloc[today]
    assert old["our_share"] > 0.1 and old["share"] == old["low"] == 0 < old["high"] < 0.2
    assert (
        stored.current.our_agreement[0]
        == sum(i.our_sense == labels[i.id] for i in drawn.items) / 40
    )
    report = WordReportRequest(study, analysis).file("html").decode()
    assert "2 people gave 80 labels" in report and "Corrected share" in report

    before = stored.current
    stored.replace_labels("first", {drawn.items[0].id: OTHER})
    Bin(tmp_path).restore(Bin(tmp_path).items()[0])
    assert stored.current == before
