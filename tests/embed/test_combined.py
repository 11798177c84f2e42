import numpy as np
import pytest

from sc_core import Study, UserError
from sc_core.embed.lens import find_lens
from sc_core.embed.models import large_model_for, sense_layers
from sc_core.ranking.ranking import rank_scores


def test_the_accurate_preset_joins_two_models_that_weigh_alike(monkeypatch):
    # A smaller model stands in for the large one, which is a long download.
    monkeypatch.setattr("sc_core.embed.models.large_model_for", lambda _: "xlm-roberta-base")
    study = Study("tutorial", preset="accurate", max_uses=15)
    uses = [side for word in study.words() for side in study.sample(word).uses]
    joined = study.space.source.vectors(*uses)
    alone = [
        Study("tutorial", model=name).space.source.vectors(*uses)
        for name in study.space.source.models
    ]
    np.testing.assert_array_equal(np.sort(joined, axis=1), np.sort(np.hstack(alone), axis=1))
    energy = (joined * study.space.source.weights).var(axis=0)
    assert 0.3 < energy[np.isin(joined[0], alone[0][0])].sum() / energy.sum() < 0.7
    assert set(rank_scores(study)["word"][:2]) == {"gay", "cell"}
    assert study.key != study.with_settings(preset="fast").key


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_large_model_has_its_lens(language):
    model = large_model_for(language)
    assert find_lens(model, sense_layers(model)).directions.shape == (1024, 128)


def test_the_preset_is_refused_with_no_lens(tiny_model):
    with pytest.raises(UserError, match="needs a model and layers that have a sense lens"):
        Study("tutorial", preset="accurate", model=tiny_model)
