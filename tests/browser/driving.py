"""Working the dashboard's widgets as a user would."""

import re
import socket
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError, expect

SEMCHANGE = [Path(sys.executable).with_name("semchange"), "--no-browser", "--port"]


def choose(page, label, option):
    # The list closes if the page moves under it, as when a result arrives above.
    for patience in (3_000, 10_000, None):
        settle(page)
        page.get_by_role("combobox", name=label).click()
        try:
            return page.get_by_role("option", name=option, exact=True).click(timeout=patience)
        except TimeoutError:
            if patience is None:
                raise
            page.keyboard.press("Escape")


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


def press(page, name, within=None):
    settle(page)
    # A button's name begins with its icon's.
    pattern = re.compile(rf"^(\w+ icon |[a-z_]+ )?{re.escape(name)}$")
    (within or page).get_by_role("button", name=pattern).click()


def upload(place, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page = getattr(place, "page", place)
    # A form that is sent before the file has arrived goes without it.
    with page.expect_response(re.compile("/upload_file/")) as sent:
        place.locator("input[type=file]").set_input_files(file)
    assert sent.value.ok


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_server(address):
    for _ in range(300):
        with suppress(OSError), urllib.request.urlopen(f"{address}/_stcore/health"):
            return
        time.sleep(0.1)
