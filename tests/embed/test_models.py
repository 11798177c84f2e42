"""Getting a model from a hub that is served on loopback, and the kinds of files that it may have."""

import hashlib
import http.server
import io
import json
import shutil
import socket
import threading
from pathlib import Path

import numpy as np
import pytest
import sentencepiece
import torch
import transformers
from huggingface_hub import constants
from safetensors.torch import load_file

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.document import Passage
from sc_core.embed import models
from sc_core.embed.backends import torch_network
from sc_core.embed.encoder import Encoder
from sc_core.embed.masked_lm import load_masked_lm
from sc_core.embed.recipe import Recipe
from sc_core.runtime.errors import UserError
from tests import full_disk

COMMIT = "a" * 40
NAME = "someone/model"
CELL = [Passage("the cell and a river", 4, 8)]


class Hub(http.server.BaseHTTPRequestHandler):
    """Serves the server's `folder` under any name, but its `fault` where the address has `at`."""

    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        files = {file.name: file.read_bytes() for file in hub.folder.iterdir()}
        status, headers = 200, {}
        if "/resolve/" in self.path:
            *_, commit, name = self.path.split("/")
            body = files[name]
            headers = {"ETag": hashlib.sha1(body).hexdigest(), "X-Repo-Commit": commit}
        elif "/tree/" in self.path:
            tree = [
                {
                    "type": "file",
                    "path": name,
                    "size": len(data),
                    "oid": hashlib.sha1(data).hexdigest(),
                }
                for name, data in files.items()
            ]
            body = json.dumps(tree).encode()
        else:
            body = json.dumps({"id": NAME, "sha": COMMIT}).encode()
        if hub.fault and hub.at in self.path:
            (status, headers), body = hub.fault, b""
        self.send_response(status)
        for header in ({"Content-Length": len(body)} | headers).items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: hub.most_bytes])

    do_HEAD = do_GET


def point_at(port, monkeypatch):
    address = f"http://127.0.0.1:{port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)


@pytest.fixture
def folder(tiny_masked_lm, tmp_path):
    return shutil.copytree(tiny_masked_lm, tmp_path / "model")


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    # The client waits between its retries.
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.requests = folder, []
        server.fault, server.at, server.most_bytes = None, "", None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        point_at(server.server_port, monkeypatch)
        yield server
        server.shutdown()


def assert_download_fails(reason, model=NAME):
    sentence = rf"\AThe model {model} could not be downloaded, as [^\n]*{reason}[^\n]*\.\Z"
    with pytest.raises(UserError, match=sentence):
        models.fetch(model)


def vector(model, precision="fp32"):
    return Encoder(Recipe(str(model), "last", precision=precision)).encode(CELL)


def pickle_weights(folder, **extra):
    torch.save(load_file(folder / "model.safetensors") | extra, folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


@pytest.mark.parametrize("at", ["/api/models/", "/resolve/"])
@pytest.mark.parametrize("model", [NAME, "bert-base-uncased"])
@pytest.mark.parametrize(
    ("status", "headers", "reason"),
    [
        (401, {"X-Error-Code": "GatedRepo"}, "ask for access"),
        (403, {"X-Error-Code": "GatedRepo"}, "ask for access"),
        (401, {}, "check its name"),
        (404, {"X-Error-Code": "RepoNotFound"}, "check its name"),
        (401, {"X-Error-Message": "Invalid credentials in Authorization header"}, "not accept"),
        (403, {}, "refused"),
        (429, {}, "too many requests"),
        (500, {}, "has a fault"),
        (503, {}, "has a fault"),
    ],
)
def test_each_refusal_has_its_sentence_and_a_retry_works(hub, at, model, status, headers, reason):
    hub.fault, hub.at = (status, headers), at
    assert_download_fails(reason, model)
    hub.fault = None
    assert (models.fetch(model) / "model.safetensors").is_file()


def test_a_folder_that_is_not_there(hub):
    assert_download_fails("neither a folder", "/no/such/model/folder")


def test_no_connection(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1], monkeypatch)
        assert_download_fails("check the internet connection")


def test_a_cut_off_download_is_not_taken_for_the_model(hub):
    hub.most_bytes = 20_000
    assert_download_fails("check the internet connection")
    assert models.on_this_computer(NAME) is None


def test_offline_mode(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert_download_fails("HF_HUB_OFFLINE")


def test_a_full_disk(hub, monkeypatch):
    full_disk.fill(constants.HF_HUB_CACHE, monkeypatch)
    assert_download_fails("the disk is full")


def test_a_full_disk_as_the_downloader_of_large_files_reports_it(hub, monkeypatch):
    def fail(*args, **options):
        raise RuntimeError("Data processing error: IO Error: No space left on device (os error 28)")

    monkeypatch.setattr("huggingface_hub.file_download.http_get", fail)
    assert_download_fails("the disk is full")


def test_a_cache_that_cannot_be_written_to(hub):
    Path(constants.HF_HUB_CACHE).touch()
    assert_download_fails("set HF_HOME")


@pytest.mark.parametrize("absent", ["model.safetensors", "config.json"])
def test_no_usable_weights(hub, folder, absent):
    (folder / absent).rename(folder / "tf_model.h5")
    with pytest.raises(UserError, match="has no weights that can be used"):
        models.fetch(NAME)
    with pytest.raises(UserError, match=r"folder .* needs config\.json"):
        models.fetch(str(folder))


def test_a_downloaded_model_needs_the_hub_no_more(hub):
    downloaded = models.fetch(NAME)
    hub.requests.clear()
    assert models.fetch(NAME) == downloaded and not hub.requests


def test_pickled_weights_load_from_a_folder_and_from_the_hub(hub, folder, tiny_masked_lm):
    pickle_weights(folder)
    for model in (folder, NAME):
        np.testing.assert_array_equal(vector(model), vector(tiny_masked_lm))
    ours, expected = (load_masked_lm(each)[0].state_dict() for each in (folder, tiny_masked_lm))
    torch.testing.assert_close(ours, expected)


def test_a_pickle_with_code_is_refused_and_not_run(hub, folder, tmp_path):
    trace = tmp_path / "the code ran"

    class Code:
        def __reduce__(self):
            return Path.touch, (trace,)

    pickle_weights(folder, code=Code())
    for load in (vector, lambda _: vector(NAME), lambda f: vector(f, "int8"), load_masked_lm):
        with pytest.raises(UserError, match="holds code"):
            load(folder)
    assert not trace.exists()
    torch.load(folder / "pytorch_model.bin", weights_only=False)
    assert trace.exists()


def test_attention_code_that_a_model_names_is_not_fetched(hub, folder, tiny_masked_lm):
    config = json.loads((folder / "config.json").read_text())
    config["attn_implementation"] = "someone/attention"
    (folder / "config.json").write_text(json.dumps(config))
    np.testing.assert_array_equal(vector(folder), vector(tiny_masked_lm))
    load_masked_lm(folder)
    assert not hub.requests


@pytest.fixture
def pieces(folder):
    """Makes `folder` a random XLM-R whose only tokenizer file is SentencePiece's own."""
    trained = io.BytesIO()
    texts = (document.text for document in BUILTIN["tutorial"].read())
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=texts, model_writer=trained, vocab_size=300, minloglevel=2
    )
    shutil.rmtree(folder)
    config = transformers.XLMRobertaConfig(
        vocab_size=302, hidden_size=32, num_hidden_layers=2, num_attention_heads=2
    )
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(folder)
    (folder / "sentencepiece.bpe.model").write_bytes(trained.getvalue())
    return sentencepiece.SentencePieceProcessor(model_proto=trained.getvalue())


def test_a_model_with_only_a_sentencepiece_file_loads(hub, folder, pieces):
    text = "The prisoners left their cells."
    tokenizer, _ = torch_network.load_tokenizer(models.fetch(NAME))
    assert tokenizer.encode(text).tokens == ["<s>", *pieces.encode(text, out_type=str), "</s>"]
    assert load_masked_lm(folder)[1].tokenize(text) == pieces.encode(text, out_type=str)
    np.testing.assert_allclose(vector(NAME, "int8"), vector(folder), atol=0.1)


def test_a_damaged_sentencepiece_file_does_not_ask_for_tiktoken(folder, pieces):
    (folder / "sentencepiece.bpe.model").write_bytes(b"rubbish")
    with pytest.raises(UserError, match="its tokenizer files cannot be read"):
        vector(folder)


def test_a_download_reports_its_bytes(hub):
    reports = []
    folder = models.fetch(NAME, lambda *report: reports.append(report))
    size = sum(file.stat().st_size for file in folder.iterdir())
    assert reports[-1][1:] == (size, size)
    assert any(0 < done < size for _, done, _ in reports)
