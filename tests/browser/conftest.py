import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import SEMCHANGE, free_port, wait_for_server

PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(command, folder, compiles_umap=False, **environment):
    """Run a command that takes the port last, and yield the dashboard's address."""
    # Each server would otherwise spend half a minute of one core on compiling it.
    environment["NUMBA_DISABLE_JIT"] = "0" if compiles_umap else "1"
    port, log = free_port(), folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, str(port)],
            cwd=folder,
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        )
    address = f"http://127.0.0.1:{port}"
    try:
        wait_for_server(address)
        yield address
    finally:
        server.terminate()
        server.wait(30)
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="session")
def serve():
    return serving


@pytest.fixture(scope="session")
def app(home, tmp_path_factory):
    with serving(SEMCHANGE, tmp_path_factory.mktemp("server"), compiles_umap=True) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on the PATH; install it or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking", "--disable-gpu"]
        )


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1400, "height": 1300})
    page.set_default_timeout(PATIENCE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    assert page.get_by_test_id("stException").count() == 0
    assert not [url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url]
    page.close()
