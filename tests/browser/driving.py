"""Working the dashboard's widgets as a user would."""

import sys
from pathlib import Path

from playwright.sync_api import expect

SEMCHANGE = [Path(sys.executable).with_name("semchange"), "--no-browser", "--port"]


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def settle(page):
    page.wait_for_timeout(400)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def open_page(page, name):
    settle(page)
    # The address changes a moment before the links that carry it are drawn again.
    page.wait_for_function(
        """() => {
            const link = document.querySelector(".st-key-navigation a");
            const query = address => String(new URL(address).searchParams);
            return link && query(link.href) === query(location.href);
        }"""
    )
    page.locator(".st-key-navigation").get_by_role("link", name=name).click()


def column(page, number):
    """The table is a canvas; these are its accessible cells."""
    return page.locator(f'[data-testid^="glide-cell-{number}-"]')


def click_table(page, x, row):
    settle(page)
    box = page.get_by_test_id("stDataFrame").first.bounding_box()
    place = box["x"] + x, box["y"] + 33 * (row + 1.5)
    page.mouse.move(*place, steps=5)
    page.wait_for_timeout(200)
    page.mouse.click(*place, delay=80)


def show(page, section):
    settle(page)
    page.get_by_role("radio", name=section, exact=True).click()


def lasso(page, points):
    settle(page)
    points.evaluate("points => points.scrollIntoView({block: 'center'})")
    box = points.bounding_box()
    left, top = box["x"] - 3, box["y"] - 3
    right, bottom = left + box["width"] + 6, top + box["height"] + 6
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom), (left, top)]:
        page.mouse.move(*corner, steps=6)
    page.mouse.up()


def click_point(page, point):
    settle(page)
    box = point.bounding_box()
    page.mouse.move(box["x"] + 3, box["y"] + 3, steps=5)
    page.wait_for_timeout(300)
    page.mouse.click(box["x"] + 3, box["y"] + 3)
