import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests mostly wait, so they run beside the others, which mostly compute."""
    for item in items:
        # The browser's tests end first, so their worker then takes some of the others.
        is_second = item.path.parent.name in ("browser", "static", "word", "workspace")
        group = "browser" if is_second else "computing"
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_runtest_setup(item):
    # A page that is starved of time would be mistaken for one that has settled.
    is_beside_browser = "PYTEST_XDIST_WORKER" in os.environ and item.path.parent.name != "browser"
    if is_beside_browser and hasattr(os, "nice"):
        os.nice(max(0, 10 - os.nice(0)))


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """One home for the whole run, so that tests share vectors and touch nothing of the user's."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMCHANGE_HOME", str(folder))
        patch.delenv("SEMCHANGE_DATA", raising=False)
        yield folder


@pytest.fixture
def empty_home(tmp_path, monkeypatch, home):
    """It shares only the models' int8 exports, which take long to make."""
    (exports := home / "cache" / "models").mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr("sc_core.embed.backends.int8_network.cache_folder", lambda name: exports)
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("SEMCHANGE_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "dwug_en.zip").exists():
        pytest.skip(f"the real data is not in {folder}; see docs/development.md")
    return folder


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A random six-layer BERT with the real tokenizer, for tests that need no real meaning."""
    import torch
    from transformers import AutoTokenizer, BertConfig, BertModel

    from sc_core.embed.models import fetch

    folder = tmp_path_factory.mktemp("tiny-model")
    torch.manual_seed(0)
    config = BertConfig(
        hidden_size=32, num_hidden_layers=6, num_attention_heads=2, intermediate_size=64
    )
    BertModel(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(fetch("bert-base-uncased")).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def write_jsonl(tmp_path):
    def write(records, name="corpus.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return str(path)

    return write


@pytest.fixture
def forbid_the_model(monkeypatch):
    """Call it, and any later attempt to run a model fails the test."""

    def refuse(*args, **options):
        pytest.fail("the model was run")

    return lambda: monkeypatch.setattr("sc_core.embed.embedder.Encoder", refuse)


@pytest.fixture
def period(write_jsonl):
    """Makes one period of these texts."""
    from sc_core.corpus.period import whole
    from sc_core.corpus.store import open_corpus

    def make(*texts, language="en"):
        return whole(open_corpus(write_jsonl({"text": text} for text in texts), language), "all")

    return make


@pytest.fixture
def evidence():
    """Gives a word's sampled vectors as a study's method sees them."""

    def make(study, word):
        sample = study.sample(word)
        vectors = study.method.vectors(study.space, sample.uses, lambda *report: None)
        return study.contrast.evidence(sample, vectors)

    return make


@pytest.fixture
def run(capsys):
    from sc_core.cli import main

    def call(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        return capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def topics(tmp_path_factory):
    """Model-written gibberish: 20 topics of 12 words, in two eras. Only "drifter" changes topic."""
    rng, letters = np.random.default_rng(0), "bcdfghjklmnpqrstvwxz"
    words = [[f"{topic}a{own}o" for own in letters[:12]] for topic in letters]

    def sentence(era):
        topic = int(rng.integers(len(words)))
        pool = words[topic] + ["drifter"] * (topic == era)
        return " ".join(rng.choice(pool, 10)).capitalize() + "."

    records = [
        {"year": 1900 + 100 * era, "text": "\n\n".join(sentence(era) for _ in range(100))}
        for era in (0, 1)
        for _ in range(40)
    ]
    path = tmp_path_factory.mktemp("topics") / "topics.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


@pytest.fixture
def no_floor(monkeypatch):
    """Lets the static methods run on a corpus that is small enough for a test."""
    monkeypatch.setattr("sc_core.methods.word_vectors.FEWEST_TOKENS", 0)


@pytest.fixture(scope="session")
def tiny_masked_lm(tmp_path_factory):
    """A random two-layer BERT with its head, that knows a few words."""
    import torch
    import transformers

    words = "horse candle lantern carriage parlour bonnet phone laptop subway website airport pizza"
    words += " the a cell river and ."
    folder = tmp_path_factory.mktemp("masked-lm")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words.split()]
    transformers.BertTokenizer({w: n for n, w in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.1,
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder
