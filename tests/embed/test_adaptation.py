import json

import numpy as np
import pytest
import torch
import transformers

from sc_core import Study, UserError, rank
from sc_core.embed.adapted import VARIANTS, all_adapted, find_adapted
from sc_core.embed.encoder import Encoder
from sc_core.embed.masked_lm import padded
from sc_core.embed.recipe import Recipe
from sc_core.embed.training.attention import TemporalAttention
from sc_core.embed.training.temporal_model import Example, TemporalModel
from sc_core.study.adaptation import Plan, adapt, estimate

OLD = ["horse", "candle", "lantern", "carriage", "parlour", "bonnet"]
NEW = ["phone", "laptop", "subway", "website", "airport", "pizza"]


@pytest.fixture
def study(tiny_masked_lm, write_jsonl, empty_home):
    rng = np.random.default_rng(0)
    records = [
        {
            "year": year,
            "text": "The {} and a {} {} {} {}.".format(
                *rng.choice(own, 2), rng.choice(["cell", "river"]), *rng.choice(own, 2)
            ),
        }
        for year, own in ((1850, OLD), (2000, NEW))
        for _ in range(300)
    ]
    return Study(
        write_jsonl(records), periods=["1850", "2000"], model=str(tiny_masked_lm), language="en"
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_loss_falls_and_each_use_is_read_in_its_own_period(study, variant):
    adapted = adapt(study, Plan(variant, epochs=8, rate=3e-3), "mine")
    assert np.mean(adapted.losses[-10:]) < 0.8 * np.mean(adapted.losses[:5])
    if VARIANTS[variant].has_token:
        assert adapted.period_accuracy > 0.8
    assert all_adapted() == [adapted]

    own = study.with_settings(model="mine", layers="last")
    uses = own.sample("cell").uses
    vectors = np.split(own.space.source.vectors(*uses), [len(uses[0])])
    for side in (0, 1):
        passages = uses[side].passages()[:3]
        right, wrong = (
            Encoder(Recipe(adapted.period_folders[n], "last")) for n in (side, 1 - side)
        )
        alone = np.concatenate([right.encode([passage]) for passage in passages])
        np.testing.assert_allclose(vectors[side][:3], alone, atol=1e-4)
        assert np.abs(wrong.encode(passages) - alone).max() > 1e-2
    table = rank(own, "cell,river")
    assert table["score"].notna().all() and "p_value" not in table
    assert "told each use's period" in own.caveats[0]


def test_a_shuffled_baseline_is_trained_again_and_cannot_tell_the_period(study):
    plan = Plan(epochs=4, rate=3e-3)
    adapt(study, plan, "real")
    with pytest.raises(UserError, match="adapt another"):
        study.with_settings(model="real").shuffled()
    assert adapt(study.shuffled(), plan, "chance").period_accuracy < 0.7
    chance = study.with_settings(model="chance")
    sample = chance.sample("cell")
    passages = [passage for uses in sample.uses for passage in uses.passages()]
    evidence = chance.contrast.evidence(sample, chance.space.source.vectors(*sample.uses))
    later = evidence.later[evidence.unit]
    assert 0.3 < later[:100].mean() < 0.7 and 0.3 < later[100:].mean() < 0.7
    as_second = Encoder(Recipe(chance.traits.adapted.period_folders[1])).encode(passages)
    assert (np.abs(evidence.vectors - as_second).max(axis=1) < 1e-4).tolist() == later.tolist()
    with pytest.raises(UserError, match="was adapted to 1850 against 2000"):
        study.with_settings(model="real", periods=["2000", "1850"])


def test_a_cancelled_training_resumes_to_the_same_result(study):
    class Cancelled(BaseException):
        pass

    def cancel(stage, done, total):
        if done == 7:
            raise Cancelled

    plan, seen = Plan("both"), []
    assert estimate(study, plan) > 0
    whole = adapt(study, plan, "whole")
    with pytest.raises(Cancelled):
        adapt(study, plan, "resumed", cancel)
    assert all_adapted() == [whole]
    resumed = adapt(study, plan, "resumed", on_losses=seen.append)
    assert len(seen[0]) == 8 and resumed.losses == whole.losses


def test_training_goes_on_in_smaller_batches_when_memory_runs_out(study, monkeypatch):
    losses = TemporalModel.losses

    def within_memory(self, batch, *rest):
        if len(batch) > 8:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return losses(self, batch, *rest)

    monkeypatch.setattr(TemporalModel, "losses", within_memory)
    adapted = adapt(study, Plan(epochs=2, rate=3e-3))
    assert np.mean(adapted.losses[-5:]) < np.mean(adapted.losses[:5])


@pytest.mark.parametrize("name", ["../up", "bert-base-uncased", "a b"])
def test_a_name_cannot_leave_the_folder_or_hide_a_model(study, name):
    with pytest.raises(UserError, match="name"):
        adapt(study, Plan(), name)


@torch.no_grad()
def test_temporal_attention_follows_the_formula_and_starts_as_plain_attention(tiny_masked_lm):
    model = transformers.AutoModel.from_pretrained(
        tiny_masked_lm, attn_implementation="eager"
    ).eval()
    attention, ids = TemporalAttention(model), torch.tensor([[2, 7, 9, 20, 3]] * 2)
    plain = model(ids, output_hidden_states=True)
    with attention.told(torch.tensor([0, 1])):
        torch.testing.assert_close(model(ids).last_hidden_state, plain.last_hidden_state)
        attention.projections.normal_(0, 0.3)
        found = model(ids, output_attentions=True).attentions[0]
    layer, x = model.encoder.layer[0].attention.self, plain.hidden_states[0][0]
    for period, head in np.ndindex(2, 2):
        q, k = (own(x)[:, 16 * head : 16 * head + 16] for own in (layer.query, layer.key))
        t = attention.times(0)[period, head]
        expected = (q @ (t.T @ t / t.norm()) @ k.T / 16**0.5).softmax(1)
        torch.testing.assert_close(found[period, head], expected)


@torch.no_grad()
def test_a_saved_period_gives_the_trained_models_states_whatever_the_batch(
    tiny_masked_lm, tmp_path
):
    model = TemporalModel(tiny_masked_lm, VARIANTS["both"]).eval()
    model.attention.projections.normal_(0, 0.3)
    short, long = model.subwords(["the cell .", "a horse and a river and a phone ."])
    ids, present = model._inputs([Example(long, 0), Example(short, 1)])
    with model.attention.told(torch.tensor([0, 1])):
        expected = model.model.base_model(ids, present).last_hidden_state[1, :6]
    model.save_for(1, tmp_path)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    own = padded([tokenizer("the cell .")["input_ids"]], 0)[0]
    assert tokenizer.convert_ids_to_tokens(own[0])[:2] == ["[CLS]", "[PERIOD2]"]
    saved = transformers.AutoModel.from_pretrained(tmp_path, dtype=torch.float32)
    torch.testing.assert_close(saved(own).last_hidden_state[0], expected, atol=0.02, rtol=0)


def test_a_model_stored_in_format_1_still_knows_its_texts_under_other_names(tmp_path):
    record = {"format": 1, "base": "bert-base-uncased", "variant": "masking", "names": ["a", "b"]}
    record |= {"shuffle": None, "losses": [1.0], "period_accuracy": 0.9}
    record["fingerprints"] = ["8cc273300e68808fe6a7", "79661ad66a4310a81732"]
    (tmp_path / "adaptation.json").write_text(json.dumps(record))
    assert find_adapted(str(tmp_path)).fits(Study("tutorial").periods)
    assert not find_adapted(str(tmp_path)).fits(Study("tutorial", where="year!=1850").periods)
