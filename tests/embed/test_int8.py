import numpy as np
import pytest

from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus
from sc_core.embed import encoder
from sc_core.embed.encoder import Encoder
from sc_core.embed.models import MODELS, usual_precision
from sc_core.embed.recipe import Recipe
from sc_core.measure.distances import unit_length


@pytest.fixture(scope="module")
def passages():
    """Real text, and none of the sentences that the export is calibrated on."""
    period = whole(open_corpus("sotu"), "all")
    return [
        p
        for word in ("power", "tariff", "appropriate")
        for p in period.uses(word).sample(12, 0).passages()
    ]


# The large models are 3.5 GB more to download; benchmarks/speed.py checks them.
@pytest.mark.parametrize(
    "model", [n for n in MODELS if usual_precision(n) == "int8" and "large" not in n]
)
def test_int8_stays_close_to_fp32_and_ignores_its_batch(model, passages):
    exact = Encoder(Recipe(model)).encode(passages)
    fast = Encoder(Recipe(model, precision="int8"))
    assert np.vecdot(unit_length(fast.encode(passages)), unit_length(exact)).mean() > 0.99
    narrow = Encoder(Recipe(model, context=8, precision="int8"))
    np.testing.assert_allclose(
        narrow.encode(passages)[5], narrow.encode(passages[5:6])[0], atol=1e-5
    )


def test_a_damaged_export_is_made_again(tiny_model, passages, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path))

    def encode():
        encoder._load.cache_clear()
        return Encoder(Recipe(tiny_model, precision="int8")).encode(passages)

    before = encode()
    (graph,) = tmp_path.glob("cache/models/*.onnx")
    graph.write_bytes(graph.read_bytes()[:1000])
    np.testing.assert_array_equal(encode(), before)
