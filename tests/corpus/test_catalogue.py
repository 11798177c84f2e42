"""Benchmark downloads, from a publisher that is served on loopback."""

import http.server
import io
import threading
import zipfile

import pytest

from sc_core.corpus import catalogue
from sc_core.runtime.errors import UserError
from sc_core.workspace.corpora import Library
from tests import full_disk


def zipped(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, "A cell. " * 50_000)
    return data.getvalue()


LEMMAS = "semeval2020_ulscd_lat/corpus1/lemma/a.txt"
ZIP = zipped(LEMMAS, LEMMAS.replace("lemma", "token"))


class Publisher(http.server.BaseHTTPRequestHandler):
    """The first part of the address says how to behave."""

    def do_GET(self):
        self.server.requests.append(self.path)
        _, behaviour, name = self.path.split("/")
        # Zenodo does this.
        if self.headers["User-Agent"].startswith("python-requests"):
            behaviour = "403"
        redirects = {"moved": "moved-again", "moved-again": "whole", "loop": "loop"}
        if behaviour in redirects:
            self.answer(302, b"", {"Location": f"/{redirects[behaviour]}/{name}"})
        elif behaviour.isdigit():
            self.send_error(int(behaviour))
        elif behaviour == "sign-in":
            self.answer(200, b"<html>Please sign in</html>", {})
        elif behaviour == "cut-without-length":
            self.answer(200, ZIP[:100_000], {})
        elif behaviour != "silent":
            body = ZIP if behaviour == "whole" else ZIP[:100_000]
            self.answer(200, body, {"Content-Length": len(ZIP)})
        if behaviour in ("silent", "stalled"):
            self.server.has_waited_in_vain = not self.server.finished.wait(20)

    def answer(self, status, body, headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def publish(monkeypatch, empty_home):
    """Points a benchmark at the publisher on loopback, and returns that server."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.requests, server.finished, server.has_waited_in_vain = [], threading.Event(), False
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def point(behaviour, name="dwug_en"):
            benchmark = catalogue.CATALOGUE[name]
            url = f"http://127.0.0.1:{server.server_port}/{behaviour}/{benchmark.file_name}"
            monkeypatch.setitem(catalogue.CATALOGUE, name, benchmark._replace(url=url))
            return server

        yield point
        server.finished.set()
        server.shutdown()


@pytest.mark.parametrize("behaviour", ["whole", "moved"])
def test_a_download_reports_progress_and_becomes_a_corpus(publish, behaviour, tmp_path):
    publish(behaviour)
    reports = []
    path = catalogue.fetch("dwug_en", lambda *report: reports.append(report))
    assert path.read_bytes() == ZIP
    assert any(0 < done < total for _, done, total in reports)
    assert Library(tmp_path).entries()["dwug_en"].source.path == str(path)


def test_the_data_folder_is_searched_first(publish, tmp_path, monkeypatch):
    publish("whole")
    (tmp_path / "data" / "dwug_en").mkdir(parents=True)
    monkeypatch.setenv("SEMCHANGE_DATA", str(tmp_path / "data"))
    assert catalogue.fetch("dwug_en") == tmp_path / "data" / "dwug_en"


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ("403", "error 403"),
        ("404", "error 404"),
        ("500", "error 500"),
        ("loop", "redirects without end"),
        ("sign-in", "not a whole zip"),
        ("cut-without-length", "not a whole zip"),
        ("cut", "connection failed"),
        ("silent", "connection failed"),
        ("stalled", "connection failed"),
    ],
)
def test_a_failed_download_says_why_what_to_get_and_where_to_put_it(
    publish, behaviour, reason, monkeypatch
):
    monkeypatch.setattr(catalogue, "_SECONDS_OF_SILENCE", 2)
    server = publish(behaviour)
    with pytest.raises(UserError, match=rf"{reason}.*get http.*dwug_en\.zip and put it in .*marks"):
        catalogue.fetch("dwug_en")
    assert not list(catalogue.downloads().iterdir()) and not server.has_waited_in_vain
    publish("whole")
    assert catalogue.fetch("dwug_en").read_bytes() == ZIP


def test_a_full_disk_is_not_blamed_on_the_network(publish, monkeypatch):
    publish("whole")
    full_disk.fill(catalogue.downloads(), monkeypatch)
    with pytest.raises(UserError, match=r"could not be saved in .*, as the disk is full"):
        catalogue.fetch("dwug_en")


def test_a_folder_that_cannot_be_made_is_not_blamed_on_the_network(publish, empty_home):
    publish("whole")
    empty_home.touch()
    with pytest.raises(UserError, match=r"could not be saved in .*cannot be written to"):
        catalogue.fetch("dwug_en")


def test_latin_comes_from_the_record_that_has_the_token_text():
    assert "/3992738/" in catalogue.CATALOGUE["semeval_la"].url


def test_a_downloaded_latin_without_token_text_is_replaced_once(publish):
    old = catalogue.downloads() / "semeval2020_ulscd_lat.zip"
    old.parent.mkdir(parents=True)
    old.write_bytes(zipped(LEMMAS))
    publish("500", "semeval_la")
    with pytest.raises(UserError):
        catalogue.fetch("semeval_la")
    assert zipfile.ZipFile(old).namelist() == [LEMMAS]
    server = publish("whole", "semeval_la")
    assert catalogue.fetch("semeval_la") == catalogue.fetch("semeval_la") == old
    assert old.read_bytes() == ZIP and len(server.requests) == 2


def test_an_unpacked_latin_is_used_only_with_token_text(publish, tmp_path, monkeypatch):
    publish("whole", "semeval_la")
    monkeypatch.setenv("SEMCHANGE_DATA", str(tmp_path))
    zipfile.ZipFile(io.BytesIO(zipped(LEMMAS))).extractall(tmp_path)
    assert catalogue.fetch("semeval_la").parent == catalogue.downloads()
    zipfile.ZipFile(io.BytesIO(ZIP)).extractall(tmp_path)
    assert catalogue.fetch("semeval_la") == tmp_path / "semeval2020_ulscd_lat"
