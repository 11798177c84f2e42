"""A public server behind nginx, set up with the very lines that docs/hosting.md gives."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SEMCHANGE, free_port, press, settle, upload, wait_for_server

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")


@pytest.fixture
def proxy(serve, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        pytest.skip("nginx is not installed")
    public = {"SEMCHANGE_PUBLIC": "1", "SEMCHANGE_HOME": str(tmp_path / "home")}
    with serve(SEMCHANGE, tmp_path, **public) as dashboard:
        location = re.search("```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
        kinds, port = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"), free_port()
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
            + f"server {{ listen 127.0.0.1:{port};"
            + location.replace("http://127.0.0.1:8501", dashboard)
            + "} }"
        )
        server = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "nginx.log"])
        try:
            wait_for_server(address := f"http://127.0.0.1:{port}")
            yield address
        finally:
            server.terminate()
            server.wait(30)


def test_a_visitors_work_is_theirs_alone_and_lasts_for_the_stated_time(
    page, browser, proxy, tmp_path
):
    page.goto(f"{proxy}/corpora")
    expect(page.get_by_test_id("stMain").get_by_text("keeps your work for 7 days")).to_be_visible()
    expect(page.get_by_text("Or the path")).to_have_count(0)
    # Larger than nginx lets through by default.
    diary = b"year,text\n1850,My private cell.\n1990," + b"Another cell. " * 100_000
    settle(page)
    upload(page, "diary.csv", diary)
    expect(page.get_by_role("button", name="Remove diary.csv")).to_be_visible()
    settle(page)
    press(page, "Preview")
    press(page, "Add")
    expect(page.get_by_role("button", name="Save changes")).to_be_visible()
    page.reload()
    expect(page.get_by_text("My private cell.")).to_be_visible()

    other = browser.new_page()
    other.goto(page.url)
    expect(other.get_by_text(re.compile("“diary-.*” is not here"))).to_be_visible()
    expect(other.get_by_text("My private cell.")).to_have_count(0)
    address = page.url
    page.goto("about:blank")
    (folder,) = (tmp_path / "home" / "visitors").iterdir()
    os.utime(folder, (time.time() - 8 * 24 * 3600,) * 2)
    other.reload()
    expect(other.get_by_text("Sentences, as the model reads them")).to_be_visible()
    other.close()
    files = (file for file in (tmp_path / "home").rglob("*") if file.is_file())
    assert not any(b"My private cell" in file.read_bytes() for file in files)
    page.goto(address)
    expect(page.get_by_text(re.compile("“diary-.*” is not here"))).to_be_visible()
