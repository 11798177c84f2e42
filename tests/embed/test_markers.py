import shutil

import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from sc_core import Study, rank
from sc_core.corpus.document import Passage
from sc_core.embed.encoder import Encoder
from sc_core.embed.recipe import Recipe


@pytest.fixture(scope="module", params=["markers are tokens", "markers are spelled out"])
def folder(request, tiny_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marker") / "any name"
    tokenizer, model = (
        AutoTokenizer.from_pretrained(tiny_model),
        AutoModel.from_pretrained(tiny_model),
    )
    if "tokens" in request.param:
        tokenizer.add_tokens(["<t>", "</t>"])
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(("before", "after"), [(3, 2), (0, 0), (200, 200), (200, 5)])
def test_a_vector_is_the_mean_of_the_marked_sentence(folder, before, after):
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    middle = "<t> unicellular </t>"
    side = (126 - len(tokenizer.tokenize(middle))) // 2
    read = "old " * min(before, side) + middle + " wall" * min(after, side)
    with torch.no_grad():
        expected = model(**tokenizer(read, return_tensors="pt")).last_hidden_state[0].mean(0)
    passage = Passage(
        "old " * before + "unicellular" + " wall" * after, 4 * before, 4 * before + 11
    )
    found = Encoder(Recipe(folder, "last", "marked", 128)).encode([passage])[0]
    torch.testing.assert_close(torch.tensor(found), expected, atol=1e-5, rtol=0)


def test_a_marker_model_is_known_by_its_tokenizer_and_needs_no_lens(folder, tmp_path):
    if "<t>" not in AutoTokenizer.from_pretrained(folder).get_vocab():
        named = shutil.copytree(folder, tmp_path / "xl-lexeme")
        assert Study("tutorial", model=str(named)).settings.subwords == "mean"
        return
    study = Study("tutorial", model=folder, max_uses=8)
    assert study.settings.recipe == Recipe(folder, "last", "marked", 128)
    assert rank(study, "gay,cell")["p_value"].notna().all() and not study.caveats
