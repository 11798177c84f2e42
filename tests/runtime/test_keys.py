"""A change in any input reaches every result below it."""

from dataclasses import replace

import numpy as np
import pytest

from sc_core import Study, rank
from sc_core.corpus.builtin import BUILTIN
from sc_core.embed.backends import calibration
from sc_core.embed.lens import find_lens, save_lens, user_lenses
from sc_core.runtime.keys import VERSIONS, cache_key


def scores_key(**settings):
    study = Study("tutorial", **settings)
    return study.method.cache(study.contrast).key


def test_swapping_the_tags_swaps_the_scores(tmp_path, tiny_model):
    def scores(first, second):
        lines = []
        for number, document in enumerate(
            d for d in BUILTIN["tutorial"].read() if " cell " in d.text
        ):
            tag = (first, second)[number % 2]
            lines += [f"# newdoc id = {number}", f"# date = {document.year}"]
            for place, form in enumerate(document.text.split(), 1):
                lines.append("\t".join([str(place), form, form, tag, *"______"]))
            lines.append("")
        (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n")
        study = Study(
            tmp_path / "a.conllu",
            periods=["1820-1899", "1995-2024"],
            model=tiny_model,
            metric="euclidean",
            covariance="mean-only",
        )
        return rank(study, "cell_NOUN,cell_VERB").sort_values("word")["score"].tolist()

    noun, verb = scores("NOUN", "VERB")
    assert noun != verb and scores("VERB", "NOUN") == pytest.approx([verb, noun])


def test_metadata_is_in_the_key(write_jsonl):
    def key(genre):
        rows = [{"year": year, "text": "A cell.", "genre": genre} for year in (1900, 2000)]
        return Study(write_jsonl(rows), periods=["1900", "2000"], language="en").space.key

    assert key("letter") == key("letter") != key("sermon")


@pytest.mark.parametrize("part", ["mean", "directions", "weights"])
def test_all_of_a_lens_is_in_the_key(part, empty_home):
    before, lens = scores_key(), find_lens("bert-base-uncased", "6-8")
    save_lens(lens, "bert-base-uncased", "6-8", user_lenses())
    assert scores_key() == before
    changed = replace(lens, **{part: getattr(lens, part)[::-1]})
    save_lens(changed, "bert-base-uncased", "6-8", user_lenses())
    assert scores_key() != before


@pytest.mark.parametrize("stage", ["period", "sampling", "int8 export", "vectors", "sense space"])
def test_a_stages_version_reaches_the_scores(stage, monkeypatch, tmp_path):
    before = scores_key()
    monkeypatch.setitem(VERSIONS, stage, -1)
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path))
    assert scores_key() != before


def test_the_calibration_text_is_in_the_key(monkeypatch):
    before = scores_key(), scores_key(precision="fp32")
    monkeypatch.setattr(calibration, "calibration_texts", lambda: ["Another text."])
    assert (scores_key() == before[0], scores_key(precision="fp32") == before[1]) == (False, True)


def test_a_gpu_has_vectors_of_its_own_and_still_shows_the_demo(monkeypatch, write_jsonl):
    path = write_jsonl([{"year": year, "text": "A cell."} for year in (1900, 2000)])
    demo, on_cpu = (
        scores_key(),
        Study(path, periods=["1900", "2000"], language="en", precision="int8"),
    )
    monkeypatch.setattr("sc_core.embed.traits.device", lambda: "cuda")
    on_gpu = on_cpu.with_settings(precision=None)
    assert on_gpu.settings.precision == "fp16"
    assert on_gpu.space.source.key != on_cpu.space.source.key
    assert scores_key() == demo


def test_an_input_without_a_key_is_refused():
    assert cache_key("lens", np.zeros(2000)) != cache_key("lens", np.eye(2000)[1000])
    with pytest.raises(TypeError, match="has no key"):
        cache_key("lens", object())
