"""The choice of device, and the GPU's code paths run on the CPU. The last test needs a real GPU."""

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from transformers import AutoModel

from sc_core import UserError
from sc_core.embed.backends import torch_network
from sc_core.embed.backends.device import device
from sc_core.embed.models import fetch
from sc_core.measure.distances import unit_length

IDS = np.random.default_rng(0).integers(1000, 2000, (7, 9))
POSITIONS = np.array([1, 2, 20, 40, 41, 62])

NO_DRIVER, NO_GPU, GPU = None, 100, 0


@pytest.mark.parametrize(
    ("setting", "cuda", "driver", "accelerator", "chosen", "asks_torch"),
    [
        ("", None, NO_DRIVER, "mps", "cpu", False),
        ("mps", None, NO_DRIVER, "mps", "mps", True),
        ("mps", None, NO_DRIVER, None, "cpu", True),
        ("", None, GPU, None, "cpu", False),
        ("", "13.0", NO_DRIVER, None, "cpu", False),
        ("", "13.0", NO_GPU, None, "cpu", False),
        ("", "13.0", GPU, "cuda", "cuda", True),
        ("", "13.0", GPU, None, "cpu", True),
        ("cpu", "13.0", GPU, "cuda", "cpu", False),
    ],
)
def test_the_device_follows_the_build_the_driver_and_the_setting(
    setting, cuda, driver, accelerator, chosen, asks_torch, tmp_path, monkeypatch
):
    asked = []

    def library(name):
        if driver is NO_DRIVER:
            raise OSError(f"{name}: cannot open shared object file")
        return SimpleNamespace(cuInit=lambda flags: driver)

    def current_accelerator(check_available):
        asked.append(check_available)
        return accelerator and torch.device(accelerator)

    (tmp_path / "torch").mkdir()
    (tmp_path / "torch" / "version.py").write_text(f"cuda = {cuda!r}")
    (tmp_path / "torch-2.13.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("SEMCHANGE_DEVICE", setting)
    monkeypatch.setattr(ctypes, "CDLL", library)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", current_accelerator)
    assert (device.__wrapped__(), asked) == (chosen, [True] * asks_torch)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_without_a_gpu_an_exported_int8_model_runs_without_importing_torch(tiny_model):
    script = (
        "import sys; from sc_core.embed.encoder import Encoder, Recipe;"
        f"Encoder(Recipe({tiny_model!r}, precision='int8')); print('torch' in sys.modules)"
    )
    environment = {**os.environ, "SEMCHANGE_DEVICE": ""}
    command = [sys.executable, "-c", script]
    subprocess.run(command, env=environment, check=True)
    assert subprocess.check_output(command, env=environment, text=True).strip() == "False"


def test_a_batch_that_does_not_fit_is_halved_until_it_does(tiny_model, monkeypatch):
    network, states, fits = torch_network.load(Path(tiny_model), 6), torch_network._states, [2]
    expected = network.run(IDS, POSITIONS)

    def within_memory(model, ids, positions):
        if len(ids) > fits[0]:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return states(model, ids, positions)

    monkeypatch.setattr(torch_network, "_states", within_memory)
    np.testing.assert_allclose(network.run(IDS, POSITIONS), expected, atol=1e-5)
    fits[0] = 0
    with pytest.raises(UserError, match="too little memory"):
        network.run(IDS, POSITIONS)


def test_half_precision_is_used_only_where_it_stays_close(tiny_model, tmp_path):
    def both(folder):
        return (
            torch_network.load(folder, 6, half=half).run(IDS, POSITIONS) for half in (True, False)
        )

    half, exact = both(Path(tiny_model))
    assert (
        np.abs(half - exact).max() > 0
        and np.vecdot(unit_length(half), unit_length(exact)).min() > 0.99
    )
    overflowing = shutil.copytree(tiny_model, tmp_path / "model")
    model = AutoModel.from_pretrained(tiny_model)
    model.encoder.layer[0].intermediate.dense.bias.data[0] = 1e6
    model.save_pretrained(overflowing)
    np.testing.assert_array_equal(*both(overflowing))


@pytest.mark.skipif(device() == "cpu", reason="there is no GPU")
def test_the_gpu_agrees_with_the_cpu():
    folder = fetch("bert-base-uncased")
    cpu, gpu = torch_network.load(folder, 12), torch_network.load(folder, 12, device(), half=True)
    assert np.vecdot(*(unit_length(own.run(IDS, POSITIONS)) for own in (cpu, gpu))).min() > 0.99
