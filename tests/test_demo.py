"""If one of these fails, the shipped vectors are stale: run `make demo`."""

import shutil

import numpy as np
import pytest

from sc_core import concordance, rank, when, with_substitutes, word_story, word_timeline
from sc_core.cli.demo import demo_studies, words_with_vectors
from sc_core.embed import shipped
from sc_core.embed.encoder import Encoder
from sc_core.measure.distances import unit_length
from sc_core.ranking.ablations import ablations
from sc_core.runtime.keys import VERSIONS
from sc_core.runtime.paths import ASSETS
from sc_core.word.ablation import word_ablation
from sc_core.word.cloud import word_cloud

STALE = "assets/demo is stale; run `make demo`"


@pytest.fixture(scope="module")
def demo_home(tmp_path_factory):
    return tmp_path_factory.mktemp("demo-home")


@pytest.fixture(params=range(3), ids=["sotu", "tutorial", "tutorial, sibling"])
def study(request, empty_home, demo_home, monkeypatch):
    # The corpora are indexed once, and each test starts with no vectors but the shipped ones.
    monkeypatch.setenv("SEMCHANGE_HOME", str(demo_home))
    shutil.rmtree(demo_home / "cache" / "vectors", ignore_errors=True)
    return demo_studies()[request.param]


def test_ranking_clouds_and_ablations_need_no_model(study, forbid_the_model):
    forbid_the_model()
    words = words_with_vectors(study)
    assert set(ablations(study)["word"]) == set(rank(study)["word"])
    for word in (words[0], words[-1]):
        assert len(word_cloud(study, word, "pca").uses) >= 40
        assert [np.isfinite(panel.score) for panel in word_ablation(study, word).values()] == [
            True
        ] * 5
        story = with_substitutes(study, word_story(study, word))
        assert story.senses[0].substitutes, STALE
    assert rank(study)[["was", "now"]][:5].all(axis=None), STALE
    for word in words:
        assert len(concordance(study, word).lines)
    assert when(study)["verdict"][0] == "Changed", STALE
    assert len(word_timeline(study, word_story(study, words[0])).shares)


def test_shipped_vectors_equal_the_live_models(study):
    uses = study.sample(words_with_vectors(study)[1]).uses[0][:20]
    live = Encoder(study.space.source.recipe).encode(uses.passages())
    live = study.space.source.lens.project(live) if study.space.source.lens else live
    assert (
        np.vecdot(unit_length(live), unit_length(study.space.source.vectors(uses))).min() > 0.99
    ), STALE


def test_shipped_measures_equal_those_computed_now(study, monkeypatch):
    words = words_with_vectors(study)[:6]
    stored = rank(study, words), ablations(study, words).set_index("word").loc[words]
    monkeypatch.setitem(VERSIONS, "measures", "computed now")
    study = study.with_settings()
    fresh = rank(study, words), ablations(study, words).set_index("word").loc[words]
    assert fresh[0].select_dtypes("str").equals(stored[0].select_dtypes("str")), STALE
    for now, before in zip(fresh, stored, strict=True):
        numbers = [table.select_dtypes(float) for table in (now, before)]
        np.testing.assert_allclose(*numbers, rtol=0.02, atol=0.01, err_msg=STALE)


def test_assets_are_small_and_the_demo_holds_no_pickle():
    assert sum(file.stat().st_size for file in ASSETS.rglob("*")) < 20_000_000
    kinds = {a.dtype.kind for file in shipped.FOLDER.glob("*.npz") for a in np.load(file).values()}
    assert kinds == {"u", "f"}
