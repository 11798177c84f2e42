"""Servers that start cold, from a checkout and from a wheel."""

import socket
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]


def handshake_status(address, host):
    port = int(address.rsplit(":", 1)[1])
    request = (
        f"GET /_stcore/stream HTTP/1.1\r\nHost: {host}:{port}\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(request.encode())
        return int(connection.recv(100).split()[1])


def assert_deep_link_opens(page, address):
    page.goto(f"{address}/word?corpus=tutorial&word=cell&projection=pca")
    expect(page.locator(".st-key-sentences-word mark")).to_have_count(80)
    expect(page.get_by_role("combobox", name="Metric")).to_be_visible()
    expect(page.get_by_role("button", name="Deploy")).to_have_count(0)


def test_streamlit_run_serves_a_deep_link_as_its_first_request(page, serve, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.headless=true"]
    with serve([*command, "--server.port"], tmp_path) as address:
        assert_deep_link_opens(page, address)


def test_a_wheel_runs_from_any_folder_on_loopback_only(page, serve, tmp_path):
    python, site = [sys.executable, "-m"], tmp_path / "site"
    subprocess.run([*python, "build", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*python, "pip", "install", "--no-deps", "--target", site, wheel], check=True)
    where = (
        f"from sc_core.runtime.paths import APP_ROOT; assert APP_ROOT.is_relative_to({str(site)!r})"
    )
    subprocess.run([sys.executable, "-c", where], cwd=site, check=True)
    command = [site / "bin" / "semchange", "--no-browser", "--port"]
    with serve(command, tmp_path, PYTHONPATH=str(site)) as address:
        assert_deep_link_opens(page, address)
        assert "started on 127.0.0.1:" in (tmp_path / "server.log").read_text()
        assert handshake_status(address, "localhost") == 101
        assert handshake_status(address, "elsewhere.invalid") == 403
