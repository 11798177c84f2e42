import zipfile
from itertools import islice

import numpy as np
import pytest

from sc_core import Study, rank
from sc_core.corpus.classes import CONTENT, WordClass
from sc_core.corpus.treebanks import read_treebanks
from sc_core.embed.head import find_head
from sc_core.embed.head_fit import read_tagged
from sc_core.embed.models import model_for
from sc_core.embed.recipe import Recipe


@pytest.fixture(scope="module")
def test_parts(data):
    return read_treebanks(data / "ud_treebanks.zip", "test")


@pytest.mark.parametrize("language", ["en", "de", pytest.param("ru", marks=pytest.mark.slow)])
def test_a_shipped_head_agrees_with_a_treebank_that_it_has_not_seen(test_parts, language):
    model = model_for(language)
    head, (states, true) = (
        find_head(Recipe(model)),
        read_tagged(model, test_parts[language][-1200:]),
    )
    given = head.classify(states)[:, head.variant(language)]
    given, true = (np.where(c == WordClass.PROPN, WordClass.NOUN, c) for c in (given, true))
    assert (given == true)[np.isin(true, CONTENT)].mean() > 0.93


def test_the_command_fits_heads_and_lexicons(data, tmp_path, run):
    with zipfile.ZipFile(data / "ud_treebanks.zip") as archive:
        name = "UD_English-EWT/en_ewt-ud-dev.conllu"
        sentences = archive.read(name).decode().split("\n\n")[:30]
    (tmp_path / "ud").mkdir()
    (tmp_path / "ud" / "en_ewt-ud-dev.conllu").write_text("\n\n".join(sentences) + "\n\n", "utf-8")
    with zipfile.ZipFile(data / "semcor.zip") as archive:
        (name,) = islice((n for n in archive.namelist() if "brown1/tagfiles/br-" in n), 1)
        (tmp_path / "semcor" / "brown1" / "tagfiles").mkdir(parents=True)
        (tmp_path / "semcor/brown1/tagfiles/a").write_bytes(archive.read(name)[:20_000])
    saved = run(
        "heads", tmp_path / "ud", tmp_path / "semcor", "--into", tmp_path / "new"
    ).out.split()
    assert len(saved) == 3
    head = np.load(tmp_path / "new" / "xlm-roberta-base.npz")
    assert head["languages"].tolist() == ["", "en"] and head["weights"].shape == (2, 768, 7)


def test_a_model_with_no_head_leaves_tagging_to_the_default(tiny_model):
    assert Study("tutorial").tagger.is_free and Study("tutorial", method="sibling").tagger.is_free
    other = Study("tutorial", model=tiny_model).tagger
    assert not other.is_free and other.key == Study("tutorial").tagger.key
    assert (
        Study("tutorial", model="bert-base-uncased", language="de").tagger.model
        == "xlm-roberta-base"
    )


def test_a_language_with_no_treebank_is_tagged_and_told_so(write_jsonl):
    texts = [f"De oude man heeft het huis {n} niet gezien, omdat hij sliep." for n in range(12)]
    path = write_jsonl({"year": 1900 + n, "text": text} for n, text in enumerate(texts))
    study = Study(path, periods=["1900-1905", "1906-1911"], language="nl")
    assert any("one in ten" in caveat for caveat in study.caveats)
    listed = set(rank(study)["word"])
    assert {"huis", "man", "zien"} <= listed and not {"omdat", "hij", "het", "niet"} & listed
