import csv
import io
import re
import zipfile

from playwright.sync_api import expect

from sc_core.corpus.builtin import BUILTIN
from tests.browser.driving import SEMCHANGE, choose, click_table, column, open_page, settle

WORDS = ["tax", "freedom", "war", "peace", "law", "nation", "year", "people", "time", "power"]


def upload_letters(page):
    """A zipped spreadsheet export with two date columns, three genres and some clutter."""
    table = io.StringIO()
    writer = csv.writer(table, delimiter=";")
    writer.writerows([["My letters"], ["Date", "Verfasst", "Genre", "Wortlaut"]])
    for number, document in enumerate(BUILTIN["tutorial"].read()):
        genre = "chat" if document.year > 1900 else ("letter", "sermon")[number % 2]
        writer.writerow(["2026", f"14.03.{document.year}", genre, document.text])
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("letters.csv", table.getvalue().encode("cp1252"))
        archive.writestr("scan.png", b"\x89PNG")
    upload = {"name": "letters.zip", "mimeType": "application/zip", "buffer": data.getvalue()}
    page.locator("input[type=file]").set_input_files(upload)
    settle(page)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("What was skipped, and why")).to_be_visible()


def test_from_uploading_a_zip_to_a_ranking_that_is_there_tomorrow(page, serve, tmp_path):
    with serve(SEMCHANGE, tmp_path) as address:
        page.goto(f"{address}/corpora")
        upload_letters(page)
        expect(column(page.locator(".st-key-skipped"), 0)).to_have_text(
            ["scan.png", "letters.csv, row 1"]
        )
        expect(page.get_by_text("2026–2026")).to_be_visible()
        choose(page, "Date from", "verfasst")
        expect(page.get_by_text("1820–2024")).to_be_visible()
        choose(page, "Compare by", "years")
        settle(page)
        page.get_by_role("button", name="Add and study").click()
        expect(page.get_by_text("is added: ")).to_contain_text("from 1820 to 2024")
        expect(page.get_by_text("differ by more than chance")).to_be_visible()
        expect(column(page, 1).filter(has_text=re.compile("^(gay|cell)$"))).to_have_count(2)

        choose(page, "Split by", "Genre")
        expect(page.get_by_text("chat against letter")).to_be_visible()
        choose(page, "Groups", "sermon")
        page.keyboard.press("Escape")
        expect(page.get_by_text("chat against letter against sermon")).to_be_visible()
        page.get_by_role("textbox", name="Words").fill("gay, river")
        page.keyboard.press("Enter")
        expect(column(page, 1)).to_have_text(["gay", "river"])
        page.get_by_text("Saved studies").click()
        page.get_by_role("textbox", name="Name of this study").fill("Three genres")
        page.get_by_role("button", name="Save study").click()
        expect(page.get_by_role("button", name="Three genres")).to_be_visible()

    with serve(SEMCHANGE, tmp_path) as address:
        page.goto(address)
        page.get_by_text("Saved studies").click()
        page.get_by_role("button", name="Three genres").click()
        expect(column(page, 1)).to_have_text(["gay", "river"])
        expect(column(page, 5).first).to_contain_text(",")
        pair = column(page, 5).first.text_content()
        click_table(page, 110, 0)
        expect(
            page.get_by_text(f"{pair.replace(',', ' against ')}, where it differs most")
        ).to_be_visible()
        open_page(page, "Corpora")
        page.get_by_test_id("stMain").get_by_role("button", name="Remove").click()
        page.get_by_role("button", name="Move to the bin").click()
        expect(page.get_by_text("1790–2026", exact=True)).to_be_visible()


def test_a_long_job_survives_a_closed_tab_and_can_be_cancelled(browser, page, app):
    def percent(tab):
        bar = tab.get_by_text(re.compile(r"Reading [\d,]{6,} uses: \d+%"))
        return int(re.search(r"(\d+)%", bar.text_content(timeout=120_000))[1])

    address = f"{app}/?periods=1960-1985,1986-2026&context=24"
    first = browser.new_page()
    first.goto(address)
    expect(column(first, 3).first).to_have_text("Still reading")
    reached = percent(first)
    first.close()
    page.goto(address)
    assert percent(page) >= reached
    click_table(page, 110, 0)
    expect(page.locator(".st-key-sentences-word mark").first).to_be_visible()
    open_page(page, "Ranking")
    expect(page.get_by_role("heading", name="Which words changed?")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)


def test_five_sessions_run_umap_at_once_and_keep_their_own_settings(browser, app):
    tabs = {word: browser.new_page() for word in ("gay", "cell", "river", "winter", "bread")}
    for seed, (word, tab) in enumerate(tabs.items()):
        tab.goto(f"{app}/word?corpus=tutorial&word={word}&projection=umap&max_uses={20 + seed}")
    for seed, (word, tab) in enumerate(tabs.items()):
        marks = tab.locator(".st-key-sentences-word mark")
        expect(marks).to_have_count(2 * (20 + seed))
        expect(marks.first).to_contain_text(word, ignore_case=True)
        tab.close()


def test_a_public_server_keeps_visitors_apart(browser, page, serve, tmp_path, tiny_model):
    with serve(SEMCHANGE, tmp_path, SEMCHANGE_PUBLIC="1") as address:
        page.goto(f"{address}/corpora?model={tiny_model}")
        expect(page.get_by_text("offers only the listed models")).to_be_visible()
        expect(page.get_by_text("Upload files")).to_be_visible()
        expect(page.get_by_text("Or the path")).to_have_count(0)
        upload_letters(page)
        settle(page)
        page.get_by_role("button", name="Add and study").click()
        expect(page.get_by_text("letters.zip: ")).to_be_visible()

        other = browser.new_page()
        other.goto(page.url)
        expect(other.get_by_text(re.compile("The corpus “letters-.*” is not here"))).to_be_visible()
        other.get_by_role("combobox", name="Corpus").click()
        expect(other.get_by_role("option")).to_have_count(2)
        other.close()


def test_a_choice_made_during_a_progress_bar_is_not_taken_back(page, app, tiny_model):
    """The bar's requests carry the address, which on a slow line is still the old one."""
    held, is_slow = [], []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda m: held.append((socket, m)) if is_slow else socket.send(m))

    page.route_web_socket(re.compile("_stcore/stream"), relay)
    page.goto(f"{app}/?model={tiny_model}&seed=11")
    expect(page.get_by_test_id("stProgress").get_by_text(re.compile("uses"))).to_be_visible()
    is_slow.append(True)
    page.get_by_role("textbox", name="Words").fill(",".join(WORDS))
    page.keyboard.press("Enter")
    page.wait_for_timeout(12_000)
    is_slow.clear()
    for socket, message in held:
        socket.send(message)
    expect(page.get_by_text(f"Of {len(WORDS)} words")).to_be_visible()
    expect(page).to_have_url(re.compile("words=tax"))
