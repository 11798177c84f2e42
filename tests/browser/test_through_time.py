"""From a number on the pages about time and company to its sentences."""

import re

from playwright.sync_api import expect

from tests.browser.driving import click_point, click_table, column, show


def test_from_the_heat_map_to_a_words_company(page, app):
    page.goto(f"{app}/when?corpus=tutorial")
    expect(page.get_by_text("Of 6 words, 2 changed in meaning.")).to_be_visible()
    click_point(page, page.locator(".st-key-waves .scatterlayer .trace .point").nth(2))
    expect(page).to_have_url(re.compile("at=1840s"))
    expect(page.locator(".st-key-when-uses small").first).to_contain_text("184")
    page.go_back()
    expect(page.locator(".st-key-when-uses")).to_have_count(0)
    page.get_by_role("button", name="Open it at").dblclick()
    expect(page).to_have_url(re.compile(r"/word.*periods=1820-19\d\d"))
    show(page, "Collocates")
    expect(column(page, 0).first).to_be_attached()
    collocate = column(page, 0).first.text_content()
    click_table(page, 60, 0)
    expect(page.get_by_text(f"Beside {collocate}")).to_be_visible()
    expect(page.locator("[class*=st-key-beside-] mark").first).to_be_visible()


def test_from_a_new_word_to_its_sentences(page, app):
    page.goto(f"{app}/?list=arrivals")
    expect(page.locator(".st-key-arrival-uses mark").first).to_contain_text(
        column(page, 0).first.text_content()
    )
    second = column(page, 0).nth(1).text_content()
    click_table(page, 60, 1)
    expect(page.locator(".st-key-arrival-uses mark").first).to_contain_text(
        second, ignore_case=True
    )
