"""The Word page's senses, timeline and concordance, and what can be taken away."""

import json
import re

from playwright.sync_api import expect

from sc_core.workspace.bin import Bin
from tests.browser.driving import (
    SEMCHANGE,
    choose,
    click_point,
    click_table,
    column,
    lasso,
    open_page,
    press,
    settle,
    show,
)


def download(page, button, folder):
    settle(page)
    with page.expect_download() as started:
        button.click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_an_offline_demo_with_edits_a_figure_and_a_report(page, serve, tmp_path):
    offline = {"HF_HOME": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.message))
    with serve(SEMCHANGE, tmp_path, SEMCHANGE_HOME=str(tmp_path / "home"), **offline) as address:
        page.goto(f"{address}/?corpus=tutorial&beside=gay")
        expect(column(page, 1)).to_have_count(6)
        click_table(page, 110, 0)
        expect(page.get_by_text(re.compile(r"Rank \d of 6"))).to_have_count(10)
        expect(page.get_by_text(re.compile(r"lesbian.*\(openly gay\)” grew"))).to_be_visible()
        show(page, "Timeline")
        expect(page.get_by_text("between 1880–1899 and 1980–1999")).to_have_count(2)
        play = page.locator(".st-key-play-word")
        play.get_by_text("Play").click(force=True)
        expect(play.locator(".slider-group > .slider-label")).to_have_text("2020–2024")

        page.goto(f"{address}/?corpus=tutorial&word=cell&show=senses")
        open_page(page, "Word")
        cards, phone = (
            page.locator("[class*=st-key-sense-word-]"),
            page.locator(".st-key-sense-word-2"),
        )
        expect(cards).to_have_count(3)
        expect(phone).to_contain_text(re.compile("gained: 0% to 3.*Near in meaning: phone"))
        settle(page)
        phone.get_by_role("button", name="Edit").click()
        page.get_by_role("textbox", name="Name of this sense").fill("<b>$tele$</b> **phone**")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(phone).to_contain_text("tele")
        settle(page)
        expect(page.locator(".st-key-shares-word")).to_contain_text("<b>$tele$</b>")

        chart = page.locator("[class*=st-key-senses-word]")
        lasso(page, chart.locator(".scatterlayer .trace").nth(2))
        expect(page.get_by_text(re.compile(r"1\d lassoed uses"))).to_be_visible()
        settle(page)
        page.get_by_role("button", name=re.compile(r"Exclude 1\d")).click()
        expect(cards).to_have_count(2)
        settle(page)
        page.get_by_role("button", name="Undo").click()
        expect(cards).to_have_count(3)

        show(page, "Concordance")
        expect(page.get_by_text("80 uses. Click")).to_be_visible()
        page.get_by_text("Lassoed", exact=True).click()
        expect(page.get_by_text(re.compile(r"1\d uses. Click"))).to_be_visible()
        choose(page, "Sort by", "Right context")
        click_table(page, 100, 0)
        expect(page.locator("[class*=st-key-wider] mark")).to_have_text(re.compile("cell", re.I))

        show(page, "Senses")
        settle(page)
        page.get_by_role("button", name="Save as").first.click()
        svg = download(page, page.get_by_role("button", name="SVG"), tmp_path)
        assert "&lt;b&gt;$tele$&lt;/b&gt;" in svg.read_text("utf-8")
        page.keyboard.press("Escape")
        report = download(page, page.get_by_role("button", name="Report"), tmp_path)
        assert not errors
        page.goto("about:blank")

    errors.clear()
    page.goto(report.as_uri())
    expect(page.get_by_role("heading", name="<b>$tele$</b> **phone** (gained)")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(6)
    expect(page.get_by_text("semchange report tutorial")).to_be_visible()
    assert not errors


def test_static_methods_from_the_ranking_to_neighbours_to_agreement(page, app):
    page.goto(f"{app}/?method=geomm")
    expect(page.get_by_text("far more moved than words of like frequency")).to_be_visible()
    word = column(page, 1).first.text_content()
    click_table(page, 110, 0)
    expect(page.get_by_role("heading", name=word, exact=True)).to_be_visible()
    expect(page.get_by_text(re.compile("^Gained: [a-z]+, "))).to_be_visible()
    open_page(page, "Methods")
    expect(page.get_by_text("Rank by Procrustes")).to_be_visible()
    click_point(page, page.locator(".st-key-methods .scatterlayer .point").first)
    expect(page.get_by_text(re.compile("rank [0-9]+ of .* raw distance"))).to_be_visible()


def test_a_link_shows_someone_else_the_same_parties(page, app, browser, tiny_model):
    page.goto(f"{app}/?words=tax,freedom&max_uses=10&model={tiny_model}")
    expect(column(page, 2).first).to_contain_text(",")
    choose(page, "Split by", "Party")
    expect(page.get_by_text("Democratic against Republican")).to_be_visible()
    expect(column(page, 2).first).to_contain_text(",")
    settle(page)
    other = browser.new_page()
    other.goto(page.url)
    expect(other.get_by_text("Democratic against Republican")).to_be_visible()
    for tab in (page, other):
        expect(column(tab, 2).first).to_contain_text(",")
    expect(column(other, 4)).to_have_text(column(page, 4).all_text_contents())
    other.close()


def test_adapting_in_the_app_up_to_the_papers_best_setting(page, app, tiny_masked_lm, home):
    page.goto(f"{app}/methods?corpus=tutorial&model={tiny_masked_lm}")
    expect(page.get_by_text("Rank correlations")).to_be_visible()
    page.get_by_text("Set up the training").click()
    page.get_by_role("spinbutton", name="Passes").fill("40")
    page.get_by_role("textbox", name="Name", exact=True).fill("in-the-app")
    page.keyboard.press("Enter")
    start = page.get_by_role("button", name=re.compile(r"Start \(about \d+ "))
    expect(start).to_be_visible()
    settle(page)
    start.click()
    expect(page.locator(".st-key-losses .scatterlayer .trace")).to_have_count(2)
    best = page.get_by_role("button", name="Use the paper's best setting").first
    expect(best).to_be_visible()
    settle(page)
    best.click()
    expect(page.get_by_text("This model is told each use's period")).to_be_visible()
    expect(page.get_by_text("Chebyshev scores")).to_be_visible()
    assert len(json.loads((home / "models/in-the-app/adaptation.json").read_text())["losses"]) > 500
    press(page, "Remove")
    expect(page.get_by_role("dialog")).to_contain_text("“in-the-app”")
    press(page, "Move to the bin")
    expect(page.get_by_text("Set up the training")).to_be_visible()
    assert Bin(home).holding(home / "models" / "in-the-app")


def test_the_methods_page_shows_one_progress_bar_for_a_long_ranking(page, app, tiny_model):
    page.goto(f"{app}/methods?model={tiny_model}&seed=7")
    expect(page.get_by_text("Adapt the model to 1790–1900 against")).to_be_visible()
    expect(page.get_by_text(re.compile(r"Reading [\d,]+ uses"))).to_have_count(1)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Resume")).to_have_count(1)


def test_a_stale_link_opens_on_every_page(page, app):
    stale = "corpus=tutorial&periods=9-1&show=gone&grain=x&methods=gone&pair=a,b&word=%20&beside=zyzzyva&by=x"
    for name, text in [("word", "Too few uses"), ("methods", "Choose at least two methods")]:
        page.goto(f"{app}/{name}?{stale}&preset=none&solver=none")
        expect(page.get_by_text(text)).to_be_visible()
        expect(
            page.get_by_text(re.compile("split by “x”.*no period or group “9-1”"))
        ).to_be_visible()
