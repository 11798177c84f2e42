import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    SEMCHANGE,
    choose,
    click_point,
    click_table,
    column,
    open_page,
    press,
    settle,
    show,
)


def test_ranking_to_word_to_lasso_to_sentences(page, app):
    page.goto(f"{app}/?corpus=tutorial")
    expect(page.get_by_text("model-written illustration, not evidence")).to_be_visible()
    expect(column(page, 1)).to_have_count(6)
    words = column(page, 1).all_text_contents()
    assert set(words[:2]) == {"gay", "cell"}
    click_table(page, 110, words.index("gay"))

    sentences = page.locator(".st-key-sentences-word p")
    expect(sentences).to_have_count(80)
    expect(page.get_by_text(re.compile(r"Rank \d of 6"))).to_have_count(5)
    chart = page.get_by_test_id("stPlotlyChart").first
    star = chart.locator(".scatterlayer .trace").last.locator(".point").last.bounding_box()
    x, y = star["x"] + star["width"] / 2, star["y"] + star["height"] / 2
    page.mouse.move(x - 90, y - 45)
    page.mouse.down()
    for dx, dy in [(90, -45), (90, 45), (-90, 45), (-90, -45)]:
        page.mouse.move(x + dx, y + dy, steps=6)
    page.mouse.up()

    expect(page.get_by_text(re.compile(r"\d+ of 80 uses selected"))).to_be_visible()
    expect(sentences).not_to_have_count(80)
    chosen = sentences.all_text_contents()
    assert len(chosen) >= 3
    assert sum("gay-new" in sentence for sentence in chosen) > 0.8 * len(chosen)
    expect(sentences.first.locator("mark")).to_have_text(re.compile("gay", re.IGNORECASE))

    settle(page)
    chart.locator(".scatterlayer .trace .point").first.hover(force=True)
    expect(chart.locator(".hovertext")).to_contain_text(re.compile("gay", re.IGNORECASE))


def test_a_phrase_is_brought_back_and_another_set_aside(page, app):
    page.goto(f"{app}/word?corpus=tutorial&word=cell&projection=pca")
    basis = page.get_by_text(re.compile(r"Scored on \d+ and \d+ noun uses"))
    before = basis.text_content()
    marked = page.locator(".st-key-sentences-word p").filter(has_text="set aside")
    expect(marked.filter(has_text="phrase: cell phone").first).to_be_attached()
    count = marked.count()
    choice = page.locator(".st-key-widget-aside-word")
    settle(page)
    choice.get_by_role("button", name="Remove cell phone").click()
    expect(page.get_by_text("Brought back: cell phone.")).to_be_visible()
    expect(basis).not_to_have_text(before)
    expect(page.locator(".st-key-sentences-word p")).to_have_count(80)
    assert marked.count() < count
    settle(page)
    choice.get_by_role("combobox").fill("his cell")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"set_aside=his(\+|%20)cell"))
    page.reload()
    expect(marked.filter(has_text="phrase: his cell").first).to_be_attached()


def test_another_spelling_is_joined_with_one_click(page, app):
    page.goto(f"{app}/word?word=show&show=concordance")
    uses = page.get_by_text(re.compile(r"\d+ uses in 1790–1900"))
    before = uses.text_content()
    press(page, "shew")
    expect(page.get_by_role("heading", name=re.compile(r"show\W+shew"))).to_be_visible()
    expect(uses).not_to_have_text(before)


def test_a_click_in_a_sorted_or_searched_table_opens_that_word(page, app):
    page.goto(f"{app}/?corpus=tutorial")
    expect(column(page, 1)).to_have_count(6)
    page.get_by_placeholder("Search").fill("ER")
    expect(column(page, 1)).to_have_count(3)
    click_table(page, 10, -1)
    click_table(page, 10, -1)
    settle(page)
    ranks = [int(rank) for rank in column(page, 0).all_text_contents()]
    assert ranks == sorted(ranks, reverse=True)
    word = column(page, 1).first.text_content()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) == 4
    expect(page.get_by_text("3 hidden")).to_be_visible()
    click_table(page, 110, 0)
    expect(page.get_by_role("heading", name=word, exact=True)).to_be_visible()


def test_settings_live_in_the_url_and_survive_page_switches(page, app):
    page.goto(f"{app}/?corpus=tutorial&method=sibling")
    expect(column(page, 1)).to_have_count(6)
    choose(page, "Metric", "KL")
    expect(page).to_have_url(re.compile("metric=kl"))
    choose(page, "Layer pooling", "Last layer")
    expect(page).to_have_url(re.compile("layers=last"))
    settle(page)
    page.get_by_role("slider").first.press("ArrowRight")
    expect(page).to_have_url(re.compile("periods=1821-1899"))
    open_page(page, "Word")
    choose(page, "Beside it", "cell")
    expect(page.get_by_text("KL is undefined here")).to_have_count(4)
    open_page(page, "Methods")
    expect(page.get_by_text("KL scores")).to_be_visible()
    page.reload()
    expect(page.get_by_text("KL scores")).to_be_visible()
    expect(page.get_by_text("1821–1899 against 1995–2024: the sibling")).to_be_visible()
    page.get_by_role("combobox", name="Covariance mode").click()
    expect(page.get_by_role("option")).to_have_text(["Identity", "Diagonal"])
    page.keyboard.press("Escape")
    page.get_by_text("Plot frequency against covariance rank").click()
    expect(page.locator(".st-key-covariance-ranks .scatterlayer .point")).to_have_count(12)


def test_a_stale_link_and_a_bad_model_get_sentences(page, app):
    page.goto(f"{app}/?corpus=tutorial&metric=nonsense&model=/no/such/model/folder")
    expect(page.get_by_text("A setting in this link was dropped")).to_be_visible()
    expect(page.get_by_text("could not be downloaded")).to_be_visible()


def test_uploaded_text_stays_text(page, app, tiny_model):
    markup = "<img src=x onerror=alert(1)> **b** $x$ :red[r] :smile: www.example.org a -> b"
    lines = [{"year": y, "text": f"A cell {y} with {markup} in it."} for y in range(1900, 1912)]
    content = "\n".join(map(json.dumps, lines)).encode()
    page.goto(f"{app}/corpora?model={tiny_model}")
    upload = {"name": "mine.jsonl", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(upload)
    settle(page)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("1900–1911")).to_be_visible()
    page.get_by_role("textbox", name="Name", exact=True).fill(markup)
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_role("button", name="Add and study").click()
    caption = page.get_by_text("1900–1905 against 1906–1911")
    assert markup in caption.text_content().replace("\u2060", "")
    expect(caption.locator("*")).to_have_count(0)
    page.goto(page.url.replace("/?", "/word?word=cell&"))
    expect(page.locator(".st-key-sentences-word p").first).to_contain_text(markup)


def test_the_first_view_and_its_words_need_no_model(page, serve, tmp_path):
    offline = {"HF_HOME": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    with serve(SEMCHANGE, tmp_path, SEMCHANGE_HOME=str(tmp_path / "home"), **offline) as address:
        page.goto(address)
        expect(page.get_by_text(re.compile(r"Of 1,\d+ words"))).to_be_visible()
        expect(page.get_by_text("1790–1900 against 1946–2026")).to_be_visible()
        expect(column(page, 5).first).to_have_text("Changed")
        expect(column(page, 2).first).to_contain_text("provide")
        leaders = column(page, 1).all_text_contents()
        page.get_by_role("button", name="Filters").click()
        page.locator("[class*=st-key-widget-hide_flags]").get_by_text("form", exact=True).click()
        expect(column(page, 1)).not_to_have_text(leaders)
        page.keyboard.press("Escape")
        press(page, "Show all")
        show(page, "Names")
        expect(column(page, 2).filter(has_text="White House")).to_have_count(1)
        expect(page).to_have_url(re.compile("kind=name"))
        settle(page)
        page.go_back()
        expect(column(page, 1)).to_have_text(leaders)

        choose(page, "Metric", "Jeffreys")
        expect(page.get_by_text("With the periods shuffled")).to_be_visible()
        expect(page).to_have_url(re.compile("method=sibling"))
        choose(page, "Method", "Shift")
        expect(page.get_by_text("differ by more than chance")).to_be_visible()
        open_page(page, "Word")
        expect(page.get_by_text(re.compile(r"Rank [\d,]+ of 1,\d+"))).to_have_count(5)
        expect(page.get_by_text(re.compile(r"Changed · rank 1 of"))).to_be_visible()


@pytest.mark.slow
def test_a_benchmark_from_the_catalogue_to_one_of_its_words(page, serve, data, tmp_path):
    # Three of its words are enough here; tests/evaluate/test_accuracy.py reads them all.
    with zipfile.ZipFile(data / "dwug_en.zip") as archive:
        kept = re.compile(r"/stats/|/(plane_nn|tree_nn|tip_vb)\b")
        archive.extractall(tmp_path / "dwug_en", filter(kept.search, archive.namelist()))
    with serve(SEMCHANGE, tmp_path, SEMCHANGE_DATA=str(tmp_path)) as address:
        page.goto(f"{address}/benchmark")
        expect(page.get_by_text("has no gold of its own")).to_be_visible()
        page.get_by_role("button", name="DWUG English").first.click()
        expect(page.get_by_text("on 3 words")).to_be_visible()
        expect(page.get_by_text("judged pairs")).to_be_visible()
        click_point(page, page.locator(".scatterlayer .point").first)
        expect(page.get_by_role("heading", name="plane_nn")).to_be_visible()
