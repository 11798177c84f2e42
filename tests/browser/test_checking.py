"""Checking a word, giving it one's own senses, defining and validating them."""

import re

from playwright.sync_api import expect

from tests.browser.driving import SEMCHANGE, open_page, press, settle, upload
from tests.word.test_definitions import SMALL


def test_from_a_check_to_own_senses_to_a_validation(page, browser, serve, tmp_path):
    with serve(SEMCHANGE, tmp_path, SEMCHANGE_HOME=str(tmp_path / "home")) as address:
        page.goto(f"{address}/?corpus=tutorial&word=cell&show=senses")
        open_page(page, "Word")
        cards = page.locator("[class*=st-key-sense-word-]")
        expect(cards.first).to_contain_text("Near in meaning")
        press(page, "Check this word")
        question = page.locator(".st-key-question")
        expect(page.get_by_text("0 of about 20 answers")).to_be_visible()
        first = question.text_content()
        for count, key in enumerate("1n0", 1):
            settle(page)
            page.keyboard.press(key)
            expect(page.get_by_text(f"{count} of about 20 answers")).to_be_visible()
        assert question.text_content() != first
        settle(page)
        page.keyboard.press("u")
        expect(page.get_by_text("2 of about 20 answers")).to_be_visible()
        other = browser.new_page()
        other.goto(page.url)
        expect(other.locator(".st-key-question")).to_have_text(question.text_content())
        other.close()
        page.go_back()
        expect(cards).to_have_count(3)

        press(page, "Wordnets")
        expect(page.get_by_text("A WN-LMF file")).to_be_visible()
        upload(page, "small.xml", SMALL.encode())
        press(page, "Add")
        expect(page.get_by_text("Licence: CC0")).to_be_visible()
        press(page, "Back to the senses")
        expect(page.get_by_text("No definition fits well")).to_have_count(2)
        press(page, "a small locked room in a prison", cards.first)
        expect(cards.first.locator("em")).to_have_text("a small locked room in a prison")

        press(page, "Your own senses")
        settle(page)
        page.get_by_role("radio", name="The example dictionary").click()
        expect(page.get_by_role("button", name="Use it for all its 6 words")).to_be_visible()
        settle(page)
        page.get_by_role("button", name="Use these senses").dblclick()
        expect(cards).to_have_count(5)
        expect(cards.nth(2)).to_contain_text("a mobile telephone")

        press(page, "Validate")
        press(page, "Draw the sample")
        page.get_by_role("textbox", name="Your name").fill("<b>First</b>")
        page.keyboard.press("Enter")
        expect(page.get_by_text("0 of 60 labelled")).to_be_visible()
        settle(page)
        expect(page.get_by_role("button", name=re.compile("^room"))).to_be_visible()
        page.keyboard.press("1")
        expect(page.get_by_text("1 of 60 labelled")).to_be_visible()
        settle(page)
        page.get_by_role("radio", name="Results").click()
        expect(page.get_by_text(re.compile("b.*First.*: 1 of 60"))).to_be_visible()
        expect(page.get_by_text(re.compile("given by definitions or examples"))).to_be_visible()
