"""Double clicks, second tabs, stale tabs and Back lose nothing."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sc_core.corpus.builtin import BUILTIN
from sc_core.workspace.bin import Bin
from sc_core.workspace.corpora import Library
from sc_core.workspace.studies import SavedStudies, SavedStudy
from tests.browser.driving import (
    SEMCHANGE,
    choose,
    click_point,
    column,
    open_page,
    press,
    settle,
    upload,
)

LETTERS = "".join(
    json.dumps({"text": d.text, "year": d.year, "genre": "ab"[n % 2]}) + "\n"
    for n, d in enumerate(BUILTIN["tutorial"].read())
).encode()


@pytest.fixture(scope="module")
def server(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keeping")
    with serve(SEMCHANGE, folder, SEMCHANGE_HOME=str(folder / "home")) as address:
        yield address, folder / "home"


@pytest.fixture
def address(server):
    return server[0]


@pytest.fixture
def library(server):
    for folder in server[1].glob("*"):
        if folder.name != "cache":
            shutil.rmtree(folder)
    return Library(server[1])


@pytest.fixture
def second(browser):
    tab = browser.new_page(viewport={"width": 1400, "height": 1300})
    yield tab
    assert tab.get_by_test_id("stException").count() == 0
    tab.close()


def added(library, title):
    name = library.draft_uploads([("letters.jsonl", LETTERS)])
    library.save(replace(library.drafts()[name], title=title, group_column="years"))
    return name


def save_study(page, title):
    settle(page)
    page.get_by_text("Saved studies").click()
    page.get_by_role("textbox", name="Name of this study").fill(title)
    press(page, "Save study")
    expect(page.get_by_role("button", name=title, exact=True)).to_be_visible()


def test_removing_one_corpus_never_takes_another(page, second, address, library):
    a, b = added(library, "A"), added(library, "B")
    for tab in (page, second):
        tab.goto(f"{address}/corpora?corpus={a}&preview={b}")
        press(tab, "Remove")
        expect(tab.get_by_role("dialog")).to_contain_text(re.compile("“B”.*letters.jsonl.*30 days"))
    settle(page)
    page.get_by_role("button", name="Move to the bin").dblclick(delay=60)
    expect(page.get_by_text("Bin (1)")).to_be_visible()
    press(second, "Move to the bin")
    expect(second.get_by_text("“B” has been removed already")).to_be_visible()
    assert a in library.entries() and b not in library.entries()

    second.goto(f"{address}/word?corpus={b}&word=cell&show=concordance&periods=1820-1850,2000-2024")
    expect(second.get_by_text("The corpus “B” is in the bin")).to_be_visible()
    press(second, "Restore")
    expect(second.get_by_text("B: 1820–1850 against 2000–2024")).to_be_visible()
    expect(second.get_by_role("heading", name="cell")).to_be_visible()


def test_a_double_click_removes_one_study_and_the_bin_erases_it(page, address, library):
    studies = SavedStudies(library.workspace)
    for title in ("One", "Two"):
        studies.save(SavedStudy(title, {"corpus": "tutorial"}))
    page.goto(f"{address}/corpora")
    page.get_by_text("Saved studies").click()
    settle(page)
    page.locator("[class*=st-key-remove-study] button:visible").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("“One”")
    settle(page)
    page.get_by_role("button", name="Move to the bin").dblclick(delay=150)
    page.get_by_text("Bin (1)").click()
    assert [study.title for study in studies.all().values()] == ["Two"]
    press(page, "Erase")
    press(page, "Erase for good")
    expect(page.get_by_text("Bin (0)")).to_be_visible()
    assert not list((library.workspace / "bin").iterdir())


def test_a_study_and_its_notes_outlast_new_files_and_another_compare_by(page, address, library):
    name = added(library, "Letters")
    page.goto(f"{address}/?corpus={name}&words=cell,gay,river")
    page.get_by_placeholder("Search").fill("cel")
    expect(column(page, 1)).to_have_text(["cell"])
    compared = page.get_by_text(re.compile("^Letters: .* against ")).text_content()
    open_page(page, "Word")
    page.get_by_role("radio", name="Senses").click()
    press(page, "Note")
    page.get_by_role("textbox", name="Note on this word").fill("Keep me.")
    press(page, "Save note")
    word = page.get_by_role("combobox", name="Word").input_value()
    save_study(page, "Mine")

    open_page(page, "Corpora")
    choose(page, "Compare by", "genre")
    press(page, "Save changes")
    press(page, "Replace or add files")
    more = json.dumps({"text": "A late line.", "year": 2025, "genre": "a"}).encode()
    upload(page.get_by_role("dialog"), "more.jsonl", more)
    press(page, "Add these files")
    expect(page.get_by_text("1820–2025")).to_be_visible()
    press(page, "Mine")
    expect(page.get_by_text(compared)).to_be_visible()
    expect(page.get_by_role("heading", name=word, exact=True)).to_be_visible()
    expect(page.get_by_test_id("stText").get_by_text("Keep me.")).to_be_visible()
    open_page(page, "Ranking")
    expect(column(page, 1)).to_have_text(["cell"])

    library.remove(library.entries()[name])
    shutil.rmtree(library.workspace / "bin")
    press(page, "Mine")
    expect(page.get_by_text("The corpus “Letters” is not here")).to_be_visible()
    choose(page, "Corpus", "Tutorial (model-written)")
    expect(page.get_by_text(compared.removeprefix("Letters"))).to_be_visible()


def test_a_format_1_study_opens_and_a_moved_folder_is_found(page, address, library, tmp_path):
    shutil.copytree(
        Path(__file__).parents[1] / "workspace-1", library.workspace, dirs_exist_ok=True
    )
    (tmp_path / "old.jsonl").write_bytes(LETTERS)
    name = library.draft_path(str(tmp_path / "old.jsonl"))
    library.save(library.drafts()[name])
    (tmp_path / "old.jsonl").rename(tmp_path / "new.jsonl")
    page.goto(f"{address}/corpora?corpus={name}")
    press(page, "Change its place")
    page.get_by_role("textbox", name="Where the file").fill(str(tmp_path / "new.jsonl"))
    press(page, "Read it from there")
    expect(page.get_by_text("1820–2024")).to_be_visible()
    page.get_by_text("Saved studies").click()
    press(page, "Letters against chats")
    expect(page.get_by_text("Letters (model-written): letter against chat")).to_be_visible()


def test_two_tabs_keep_both_their_edits(page, second, address, library):
    cards = {}
    for tab in (page, second):
        tab.goto(f"{address}/word?corpus=tutorial&word=cell&show=senses&projection=pca")
        cards[tab] = tab.locator("[class*=st-key-sense-word-]")
        expect(cards[tab]).to_have_count(3)
    press(second, "Edit", within=cards[second].nth(2))
    second.get_by_role("textbox", name="Note on this sense").fill("From the second tab.")
    press(page, "Edit", within=cards[page].nth(2))
    page.get_by_role("textbox", name="Name of this sense").fill("typed name")
    press(page, "Merge")
    expect(cards[page]).to_have_count(2)
    expect(cards[page].first).to_contain_text("typed name")
    press(second, "Save")
    expect(second.get_by_text("Both edits are kept")).to_be_visible()
    expect(cards[second].first).to_contain_text(re.compile("typed name.*From the second tab"))
    press(page, "Undo")
    expect(page.get_by_text("edited in another tab meanwhile")).to_be_visible()
    expect(cards[page].first).to_contain_text("From the second tab")
    press(page, "Undo")
    expect(cards[page].first).not_to_contain_text("From the second tab")
    press(page, "Redo")
    expect(cards[page].first).to_contain_text("From the second tab")
    press(page, "Remove edits")
    press(page, "Move to the bin")
    expect(cards[page]).to_have_count(3)
    assert [item.title for item in Bin(library.workspace).items()] == ["cell"]


def test_a_gold_table_is_asked_about_and_is_there_after_a_word(page, address, library):
    page.goto(f"{address}/benchmark?corpus=tutorial")
    page.get_by_text("Use your own gold table").click()
    rows = "word,score,human\ngay,1,1.2\ncell,2,1.5\nriver,3,3.8\nbread,4,3.8\nwinter,5,"
    upload(page, "mine.csv", rows.encode())
    expect(page.get_by_text("choose the one with the judgments")).to_be_visible()
    choose(page, "Column with people's judgments", "human")
    expect(page.get_by_text("could point either way")).to_be_visible()
    choose(page, "A higher number means", "less change")
    expect(page.get_by_text("having no judgment: winter")).to_be_visible()
    click_point(page, page.locator(".scatterlayer .point").first)
    expect(page.get_by_role("heading", name="What happened to this word?")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("on 4 words")).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile("“human” in mine.csv; higher means less"))).to_be_visible()


@pytest.mark.parametrize("typed", ["ｃell", "cellſ", "cell  phone"])
def test_a_word_opens_however_it_is_typed(page, address, typed):
    page.goto(f"{address}/word?corpus=tutorial&word={typed}&beside={typed.upper()}&projection=pca")
    expect(page.locator("[class*=st-key-][class*=-word] mark").first).to_contain_text("ell")
    settle(page)
