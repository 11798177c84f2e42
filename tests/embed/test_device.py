"""The GPU's code paths, run on the CPU. The last test needs a real GPU."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoModel

from sc_core import UserError
from sc_core.embed import torch_network
from sc_core.embed.device import device
from sc_core.embed.models import fetch
from sc_core.measure.distances import unit

IDS = np.random.default_rng(0).integers(1000, 2000, (7, 9))
POSITIONS = np.array([1, 2, 20, 40, 41, 62])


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
            torch_network.load(folder, 6, fast=fast).run(IDS, POSITIONS) for fast in (True, False)
        )

    half, exact = both(Path(tiny_model))
    assert np.abs(half - exact).max() > 0 and np.vecdot(unit(half), unit(exact)).min() > 0.99
    overflowing = shutil.copytree(tiny_model, tmp_path / "model")
    model = AutoModel.from_pretrained(tiny_model)
    model.encoder.layer[0].intermediate.dense.bias.data[0] = 1e6
    model.save_pretrained(overflowing)
    np.testing.assert_array_equal(*both(overflowing))


@pytest.mark.skipif(device() == "cpu", reason="there is no GPU")
def test_the_gpu_agrees_with_the_cpu():
    folder = fetch("bert-base-uncased")
    cpu, gpu = torch_network.load(folder, 12), torch_network.load(folder, 12, device(), fast=True)
    assert np.vecdot(*(unit(own.run(IDS, POSITIONS)) for own in (cpu, gpu))).min() > 0.99
