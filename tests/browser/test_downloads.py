"""Every file that the dashboard saves is made again by the command that it records."""

import html
import io
import json
import re
import shlex
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from PIL import Image
from playwright.sync_api import expect

from sc_core.corpus.builtin import BUILTIN
from sc_core.workspace.corpora import Library
from sc_core.workspace.gold_tables import GoldTables
from tests.browser.driving import choose, column, lasso, open_page, press, settle, show

BUTTONS = "[data-testid=stDownloadButton] button:visible"
DOCUMENTS = list(BUILTIN["tutorial"].read())


def read(path):
    """Return a file's record, and what must be the same in a file that is made again."""
    data = path.read_bytes()
    if path.suffix == ".csv":
        return pd.read_csv(path)["about"][0].replace(" | ", "\n"), data
    if path.suffix == ".xlsx":
        sheets = pd.read_excel(path, None, header=None, engine="openpyxl")
        return "\n".join(sheets["About"].agg(": ".join, axis=1)), sheets["Table"].to_csv()
    if path.suffix == ".svg":
        return etree.parse(path).findtext(".//{*}description"), data
    if path.suffix == ".png":
        return Image.open(io.BytesIO(data)).info["Description"], data
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return archive.comment.decode(), archive.read(archive.namelist()[0])
    page = re.sub(r"[0-9a-f-]{36}", "", data.decode().split("</head>")[1])
    entries = re.findall("<dt>(.*)</dt><dd>(.*)</dd>", page)
    return html.unescape("\n".join(map(": ".join, entries))), page


def add_corpus(home, name, rows, **columns):
    library = Library(home)
    added = library.draft_uploads([(f"{name}.jsonl", "\n".join(map(json.dumps, rows)).encode())])
    entry = library.drafts()[added]
    library.save(replace(entry, title=name, source=entry.source._replace(**columns)))
    return added


@pytest.fixture
def save_all(page, run, tmp_path):
    """Saves what the buttons in a place offer, and checks each file against its command."""

    def save(place=page, only=slice(None)):
        settle(page)
        expect(place.locator(BUTTONS).first).to_be_visible()
        files = []
        for button in place.locator(BUTTONS).all()[only]:
            with page.expect_download() as started:
                button.click()
            name = f"{len(list(tmp_path.iterdir()))}-{started.value.suggested_filename}"
            started.value.save_as(saved := tmp_path / name)
            command = re.search("^Command: semchange (.*)", read(saved)[0], re.MULTILINE)[1]
            run(*shlex.split(command), "--output", again := tmp_path / f"again-{name}")
            if "lassoed" not in read(saved)[0]:
                assert read(again) == read(saved), command
            files.append(saved)
        return files

    return save


@pytest.fixture
def save_each_view(page, save_all):
    def save(**options):
        settle(page)
        expect(page.get_by_role("button", name="Save as").first).to_be_visible()
        files = []
        for opener in page.get_by_role("button", name="Save as").all():
            opener.click()
            files += save_all(page.get_by_test_id("stPopoverBody"), **options)
            page.keyboard.press("Escape")
            expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
        return files

    return save


def test_every_download_with_filters_sorting_and_three_periods(
    page, app, home, tmp_path_factory, save_all, save_each_view
):
    rows = [
        {"text": d.text, "year": d.year, "genre": "a, b" if n % 5 else "Sermon"}
        for n, d in enumerate(DOCUMENTS)
    ]
    name = add_corpus(home, "Letters", rows)
    gold = GoldTables(home).add(
        "gold.csv", b"word,x,people\ngay,1,1\ncell,1,2\nriver,2,4\nbread,0,3"
    )
    folder, rng = tmp_path_factory.mktemp("vectors"), np.random.default_rng(0)
    words = sorted({word for d in DOCUMENTS for word in re.findall("[a-z]+", d.text)})
    for period in "ab":
        lines = (" ".join([word, *map(str, rng.random(4))]) for word in words)
        (folder / period).write_text("\n".join([f"{len(words)} 4", *lines]))
    page.goto(
        f"{app}/?corpus={name}&periods=1820-1859,1860-1899,1995-2024&words=gay,cell,river,bread"
        f"&projection=pca&grain=coarser&search=e&at_least=3&methods=shift,mixture&gold={gold}"
        f"&gold_column=people&gold_direction=similarity&method=shift"
        f"&vectors_a={folder / 'a'}&vectors_b={folder / 'b'}&word=cell"
    )
    choose(page, "Only some documents", "Genre")
    choose(page, "Genre", "a, b")
    page.keyboard.press("Escape")
    expect(
        page.get_by_text(re.compile(r"genre is a, b\. 1820–1859: \d+ documents"))
    ).to_be_visible()
    expect(column(page, 1)).to_have_count(3)
    shown = column(page, 1).all_text_contents()
    files = save_all()
    assert pd.read_csv(files[0])["word"].tolist() == shown

    open_page(page, "Word")
    expect(page.get_by_text(re.compile(r"Rank \d of 4"))).to_have_count(5)
    verdict = page.get_by_text(re.compile("rank . of 4 · score")).text_content()
    files += save_all()
    assert verdict.replace("\u2060", "").strip() in html.unescape(files[-1].read_text("utf-8"))
    for section in ("Cloud", "Senses", "Timeline", "Neighbours"):
        show(page, section)
        files += save_each_view()
    show(page, "Concordance")
    choose(page, "Sort by", "Left context")
    choose(page, "Period", "1995–2024")
    page.get_by_text("By sense", exact=True).click()
    choose(page, "Sense", re.compile("phone"))
    settle(page)
    count = int(page.get_by_text(re.compile(r"^\d+ uses\. Click")).text_content().split()[0])
    files += (lines := save_each_view())
    assert 0 < len(pd.read_csv(lines[0])) == count < 20

    open_page(page, "Methods")
    expect(page.get_by_text("Rank correlations")).to_be_visible()
    choose(page, "Two periods to compare here", "1860–1899 against 1995–2024")
    expect(page.get_by_text("1860–1899 against 1995–2024: the sibling")).to_be_visible()
    files += save_all()
    open_page(page, "Benchmark")
    expect(page.get_by_text("on 4 words")).to_be_visible()
    files += save_all()
    assert len(files) == 5 + 1 + 5 + (4 + 6) + 4 * 4 + 4 + 4 + (4 + 2) + 4


def test_two_corpora_keep_their_names_and_columns_and_a_lasso_is_stated(
    page, app, home, save_each_view
):
    def rows(old, column):
        texts = (d.text for d in DOCUMENTS if (d.year < 1900) == old)
        return [{"text": "No use is here.", column: text} for text in texts]

    old = add_corpus(home, "Then, long ago", rows(True, "letter"), text_column="letter")
    new = add_corpus(home, "Now", rows(False, "chat"), text_column="chat")
    page.goto(
        f"{app}/word?corpus={old}&against={new}&word=cell&words=cell&projection=pca&max_uses=20"
    )
    expect(page.get_by_text("rank 1 of 1 · score")).to_be_visible()
    lasso(page, page.locator("[class*=st-key-cloud-word] .scatterlayer .trace").nth(1))
    expect(page.get_by_text("of 40 uses selected")).to_be_visible()
    show(page, "Concordance")
    (every,) = save_each_view(only=slice(1))
    assert set(pd.read_csv(every)["period"]) == {"Then, long ago", "Now"}
    page.get_by_text("Lassoed", exact=True).click()
    (some,) = save_each_view(only=slice(1))
    assert len(pd.read_csv(some)) <= 40 < len(pd.read_csv(every))
    assert "Not in the command: Only the uses that were lassoed" in read(some)[0]
    for name in (old, new):
        Library(home).remove(Library(home).entries()[name])


def test_a_filter_lives_in_the_url_and_in_a_saved_study(page, app):
    page.goto(f"{app}/word?by=party&word=tariff&show=concordance&where=delivery!%3Dwritten")
    choose(page, "Only some documents", "Year")
    settle(page)
    page.locator(".st-key-filter-1").get_by_role("slider").first.press("ArrowRight")
    described = page.get_by_text("delivery is not written, and year is 1791-2026")
    expect(described).to_be_visible()
    page.get_by_text("Saved studies").click()
    page.get_by_role("textbox", name="Name of this study").fill("Spoken")
    press(page, "Save study")
    settle(page)
    page.locator(".st-key-filter-1").locator("[class*=remove] button:visible").click()
    expect(described).to_have_count(0)
    page.go_back()
    expect(described).to_be_visible()
    page.goto(f"{app}/?where=genre%3Dpoetry")
    expect(page.get_by_text("the columns are party, delivery, president, year")).to_be_visible()
    page.get_by_text("Saved studies").click()
    press(page, "Spoken")
    expect(described).to_be_visible()
