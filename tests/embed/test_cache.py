import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus
from sc_core.embed.cache import VectorCache
from sc_core.embed.embedder import Embedder
from sc_core.embed.encoder import Encoder
from sc_core.embed.recipe import Recipe
from sc_core.runtime.storage import prune, replacing


@pytest.fixture
def uses(empty_home):
    return whole(open_corpus("tutorial"), "all").uses("cell")


def test_cached_vectors_need_no_model_under_any_usual_pooling(tiny_model, uses, forbid_the_model):
    Embedder(Recipe(tiny_model)).vectors(uses[:30])
    Embedder(Recipe(tiny_model)).vectors(uses)
    forbid_the_model()
    for layers in ("last", "last4", "all"):
        recipe = Recipe(tiny_model, layers)
        expected = Encoder(recipe).encode(uses[::-1].passages())
        np.testing.assert_allclose(Embedder(recipe).vectors(uses[::-1]), expected, atol=1e-5)


@pytest.mark.parametrize(
    "change", [{"layers": "1-2"}, {"subwords": "sum"}, {"context": 3}, {"precision": "fp16"}]
)
def test_each_part_of_the_recipe_is_in_the_key(tiny_model, uses, change):
    recipe = Recipe(tiny_model)
    assert Embedder(recipe).key != Embedder(replace(recipe, **change)).key


def test_a_changed_model_folder_is_in_the_key(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    before = Embedder(Recipe(str(folder))).key
    (folder / "model.safetensors").touch()
    assert Embedder(Recipe(str(folder))).key != before


def test_a_damaged_cache_is_rebuilt(tiny_model, uses, empty_home):
    before = Embedder(Recipe(tiny_model)).vectors(uses)
    for file in empty_home.glob("cache/vectors/*"):
        file.write_bytes(file.read_bytes()[:5000])
    np.testing.assert_array_equal(Embedder(Recipe(tiny_model)).vectors(uses), before)


def test_keys_use_all_64_bits(empty_home):
    keys = np.array([0, 2**63, 2**64 - 1, 2**64 - 2], np.uint64)
    VectorCache("test").put(keys[:3], np.eye(3))
    assert VectorCache("test").has(keys).tolist() == [True, True, True, False]
    assert VectorCache("test").find(keys[::-1])[1].tolist() == [0, 0, 1]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError), replacing(tmp_path / "a") as draft:
        draft.write_text("half")
        raise OSError("disk full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_pruning_drops_the_oldest(tmp_path):
    for age, name in enumerate("abc"):
        (tmp_path / name).write_bytes(bytes(10))
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    prune(tmp_path, 25)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a", "b"]


def test_pruning_spares_the_vectors_that_are_in_use(tiny_model, uses, empty_home, monkeypatch):
    monkeypatch.setattr("sc_core.embed.cache._MAX_BYTES", 1)
    embedder = Embedder(Recipe(tiny_model))
    embedder.vectors(uses[:30])
    for file in empty_home.glob("cache/vectors/*"):
        os.utime(file, (1000, 1000))
    embedder.vectors(uses[30:40])
    assert VectorCache(embedder.key).has(uses.keys).sum() == 40
    unused = Embedder(Recipe(tiny_model, "all"))
    assert VectorCache(unused.key).has(uses.keys).sum() == 10


def test_a_cache_follows_a_change_of_home(empty_home, monkeypatch, tmp_path):
    reader, keys = VectorCache("moved"), np.array([7], np.uint64)
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / "elsewhere"))
    VectorCache("moved").put(keys, np.ones((1, 3)))
    assert reader.find(keys)[0].tolist() == [1, 1, 1]
