"""Our vectors against plain transformers, one sentence at a time."""

import shutil
from functools import lru_cache

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoTokenizer

from sc_core.corpus.document import Passage
from sc_core.embed.encoder import Encoder
from sc_core.embed.models import fetch
from sc_core.embed.recipe import Recipe
from sc_core.embed.windows import window_bounds
from sc_core.runtime.errors import UserError


def passage(marked):
    left, word, right = marked.split("*")
    return Passage(left + word + right, len(left), len(left) + len(word))


PASSAGES = [
    passage("The *cell* in the cell was cold."),
    passage("The cell in the *cell* was cold."),
    passage("*Antidisestablishmentarianism* had its day."),
    passage("A naïve señor left the *café*, déjà vu."),
    passage("😀👩‍👩‍👧 Call my (*cell*) now"),
    passage("Text with [SEP] and </s> before a *cell*"),
]


@lru_cache(maxsize=1)
def plain(model):
    return AutoTokenizer.from_pretrained(fetch(model)), AutoModel.from_pretrained(fetch(model))


@torch.inference_mode()
def plain_vector(model, passage, layers, subwords="mean"):
    tokenizer, network = plain(model)
    inputs = tokenizer(passage.text, return_tensors="pt", split_special_tokens=True)
    states = torch.stack(network(**inputs, output_hidden_states=True).hidden_states)[1:, 0]
    offsets = inputs.encodings[0].offsets
    own = [n for n, (a, b) in enumerate(offsets) if a < passage.end and b > passage.start]
    return getattr(states[layers].mean(0)[own], subwords)(0).numpy()


def assert_same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        "bert-base-uncased",
        "bert-base-multilingual-cased",
        "distilbert-base-uncased",
        "xlm-roberta-base",
        "FacebookAI/roberta-base",
        "answerdotai/ModernBERT-base",
    ],
)
def test_vectors_equal_plain_transformers(model):
    for pooling, layers in [("last4", slice(-4, None)), ("2-3", slice(1, 3))]:
        ours = Encoder(Recipe(model, pooling)).encode(PASSAGES)
        assert_same(ours, [plain_vector(model, each, layers) for each in PASSAGES])


@pytest.mark.parametrize("subwords", ["mean", "sum"])
def test_one_pass_serves_the_usual_poolings(tiny_model, subwords):
    (done,) = Encoder(Recipe(tiny_model, "last", subwords)).stream(PASSAGES)
    for pooling, layers in {"last": slice(5, 6), "last4": slice(2, 6), "all": slice(6)}.items():
        expected = [plain_vector(tiny_model, PASSAGES[row], layers, subwords) for row in done.rows]
        assert_same(done.vectors[pooling], expected)


@pytest.mark.parametrize(("place", "first"), [(0, 0), (1000, 765), (1999, 1490)])
def test_a_target_in_a_2000_word_sentence_is_never_cut_off(place, first):
    words = np.random.default_rng(0).choice(["the", "old", "man", "ran", "and"], 2000).tolist()
    words[place] = "*cell*"
    ours = Encoder(Recipe("bert-base-uncased")).encode([passage(" ".join(words))])
    window = passage(" ".join(words[first : first + 510]))
    assert_same(ours[0], plain_vector("bert-base-uncased", window, slice(-4, None)))


def test_old_spelling_and_decomposed_accents_are_read_as_modern():
    old, new = (
        passage("Die ſchoͤne Mu\u0308hle am *Fluſſe* ſteht"),
        passage("Die schöne Mühle am *Flusse* steht"),
    )
    vectors = Encoder(Recipe("xlm-roberta-base", "2-3")).encode([old, new])
    assert_same(*vectors)


def test_a_vector_does_not_depend_on_its_company(tiny_model):
    encoder = Encoder(Recipe(tiny_model, context=4))
    assert_same(encoder.encode(PASSAGES), [encoder.encode([each])[0] for each in PASSAGES])


@given(st.integers(1, 600), st.integers(1, 64), st.data())
def test_a_window_holds_its_target_with_context_on_both_sides(length, width, data):
    first = data.draw(st.integers(0, length - 1))
    end = data.draw(st.integers(first + 1, min(length, first + 6)))
    start, stop = window_bounds(length, first, end, width, 510)
    assert 0 <= start <= first < end <= stop <= length
    margin = width // 4 - 3
    assert first - start >= min(first, margin)
    assert stop - end >= min(length - end, margin)


def test_a_model_that_cannot_be_used_gets_one_sentence(tiny_model, tmp_path):
    def copy(name, without=()):
        return shutil.copytree(tiny_model, tmp_path / name, ignore=lambda *_: without)

    (copy("broken") / "model.safetensors").write_bytes(b"rubbish")
    copy("weightless", without=["model.safetensors"])
    copy("wordless", without=["tokenizer.json"])
    config = copy("remote") / "config.json"
    code = '"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}'
    config.write_text(config.read_text().replace('"model_type": "bert"', code))
    (tmp_path / "remote" / "own.py").write_text("raise SystemExit('remote code ran')")
    for name in ("absent", "broken", "weightless", "wordless", "remote"):
        with pytest.raises(UserError, match=rf"\A[^\n]*{name}[^\n]*\.\Z"):
            Encoder(Recipe(str(tmp_path / name)))
    with pytest.raises(UserError, match="has 6 layers"):
        Encoder(Recipe(tiny_model, "5-9"))


def test_a_download_reports_its_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    reports = []
    folder = fetch("sentence-transformers/all-MiniLM-L6-v2", lambda *report: reports.append(report))
    assert any(0 < done < total for _, done, total in reports)
    assert reports[-1][1] >= (folder / "model.safetensors").stat().st_size
