import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors, Word2Vec

from sc_core import Study, UserError, agreement, neighbourhood, plant, rank, recovery
from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus
from sc_core.methods import METHODS
from sc_core.runtime.progress import silent
from sc_core.static import word2gauss
from sc_core.static.text import Part, Text
from sc_core.static.training import train_each
from sc_core.static.word2vec import train_word2vec

STATIC = [name for name, method in METHODS.items() if not method.reads_uses]


@pytest.fixture
def study(topics, no_floor):
    return Study(topics, periods=["1900", "2000"], method="geomm", language="xx")


def sentences_of(text):
    words = list(text.counts)
    blocks = text.blocks()
    return [[words[n] for n in b.words[i:j]] for b in blocks for i, j in pairwise(b.edges)]


def test_the_stream_is_each_sentences_lemmas_whatever_the_order_of_the_files(period):
    texts = ["The cells were dark. A cell is dark.", "Rivers flow. The cells were dark."]
    streams = [
        sentences_of(Text([Part(own.corpus, own.distinct_sentences)], 2, 0))
        for own in (period(*texts), period(*texts[::-1]))
    ]
    assert streams[0] == streams[1]
    assert sorted(streams[0]) == [[], ["cell", "be", "dark"], ["cell", "be", "dark"]]


def test_a_marked_use_is_a_word_of_its_own(tmp_path):
    rows = [
        "lemma\tgrouping\tcontext\tindexes_target_token",
        "plane_nn\t1\tWe plane the planes.\t13:19",
    ]
    (tmp_path / "uses.csv").write_text("\n".join(rows))
    own = whole(open_corpus(str(tmp_path), "en"), "all")
    (words,) = sentences_of(Text([Part(own.corpus, own.distinct_sentences)], 1, 0))
    assert words == ["we", "plane", "the", "plane_nn"]


def test_two_threads_give_what_plain_gensim_gives_alone(study):
    texts = [Text([Part(p.corpus, p.distinct_sentences)], 20, seed=3) for p in study.periods]
    space = train_each(train_word2vec, texts, silent)[1]
    model = Word2Vec(vector_size=300, window=5, sg=1, sorted_vocab=0, seed=3, workers=1)
    model.build_vocab_from_freq(texts[1].counts)
    model.train(sentences_of(texts[1]), total_words=40_000, epochs=5)
    np.testing.assert_array_equal(space.vectors, model.wv[space.words])


@pytest.mark.parametrize("method", STATIC)
def test_each_method_finds_the_word_that_changed_topic(study, method, forbid_the_model):
    forbid_the_model()
    table = rank(study.with_settings(method=method))
    assert (table["word"][0], len(table)) == ("drifter", 241)
    assert table["raw"][0] > table["raw"].median() and "p_value" not in table


def test_shuffled_periods_hide_the_change(study):
    real, chance = (rank(own, "drifter")["raw"][0] for own in (study, study.shuffled()))
    assert real > 5 * chance


def test_neighbours_are_lost_from_the_old_topic_and_gained_from_the_new(study, monkeypatch):
    # A topic has only twelve words.
    monkeypatch.setattr("sc_core.word.neighbourhood._NEAREST", 10)
    monkeypatch.setattr("sc_core.word.neighbourhood._STILL_NEAR", 12)
    found = neighbourhood(study, "Drifter").neighbours
    initials = found["word"].str[0].groupby(found["fate"]).agg(set)
    assert initials.to_dict() == {"gained": {"c"}, "lost": {"b"}}
    assert set(neighbourhood(study, "dabo").neighbours["fate"]) == {"kept"}


def test_a_score_ignores_the_other_words_and_comes_from_the_cache(study, monkeypatch):
    whole_list = rank(study).set_index("word")
    monkeypatch.setattr("sc_core.methods.word_vectors.train_each", None)
    table = rank(study.with_settings(), "dabo,absent,dabo dabo").set_index("word")
    assert table["score"]["dabo"] == whole_list["score"]["dabo"]
    assert table["note"]["absent"].startswith("Too few uses")
    assert table["score"].count() == 1


def test_a_cancel_stops_the_training_and_caches_nothing(study, empty_home):
    def cancel(stage, done, total):
        if stage == "Training word vectors":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rank(study, progress=cancel)
    assert not list((empty_home / "cache" / "static").iterdir())


def test_a_small_corpus_is_sent_to_the_contextual_method(topics):
    with pytest.raises(UserError, match=r"1900 has 40,000 words.*choose the method shift"):
        rank(Study(topics, periods=["1900", "2000"], method="geomm"))


@pytest.mark.parametrize("suffix", [".txt", ".bin", ".bin.gz"])
def test_the_users_own_vectors(topics, tmp_path, run, suffix):
    rng = np.random.default_rng(0)
    old = rng.standard_normal((300, 10)).astype("f4")
    new = old[:, ::-1].copy()
    new[7] *= -1
    old[9] = 0
    words = [f"Filler{n}" for n in range(300)]
    words[7:10] = "Dabo", "drifter", "dafo"
    files = [tmp_path / f"{name}{suffix}" for name in "ab"]
    for file, vectors in zip(files, (old, new), strict=True):
        stored = KeyedVectors(10)
        stored.add_vectors(words, vectors)
        stored.save_word2vec_format(file, binary="bin" in suffix)
    command = ["rank", topics, "--periods", "1900,2000", "--words", "drifter,dabo,daco,dafo"]
    command += ["--vectors-a", files[0], "--vectors-b", files[1], "--format", "json"]
    moved, still, absent, zeros = json.loads(run(*command).out)
    assert (moved["word"], round(moved["raw"], 1), round(still["raw"], 1)) == ("dabo", 2, 0)
    assert "missing from a file" in absent["note"] and absent["score"] is None
    assert "all zeros" in zeros["note"] and zeros["score"] is None
    files[1].write_bytes(Path(topics).read_bytes()[:500])
    assert "is not in word2vec's" in run(*command, status=2).err


@pytest.mark.parametrize("step", ["attract", "repel"])
def test_word2gauss_steps_down_the_gradient_that_torch_finds(step):
    rng = np.random.default_rng(0)
    arrays = [rng.uniform(0.7, 1.5, 6).astype("f4") for _ in range(4)]
    mean_p, var_p, mean_q, var_q = own = [torch.tensor(a, requires_grad=True) for a in arrays]

    def log_inner(m, v, n, w):
        return torch.distributions.Normal(m, (v + w).sqrt()).log_prob(n).sum()

    p, q = (torch.distributions.Normal(m, v.sqrt()) for m, v in (own[:2], own[2:]))
    selves = log_inner(mean_p, var_p, mean_p, var_p) + log_inner(mean_q, var_q, mean_q, var_q)
    excess = {
        "attract": selves - 2 * log_inner(*own) - word2gauss._EVEN_ODDS,
        "repel": word2gauss._EVEN_ODDS - torch.distributions.kl_divergence(p, q).sum(),
    }
    torch.nn.functional.softplus(excess[step]).backward()
    getattr(word2gauss, step)(*arrays, 0.05)
    for after, before in zip(arrays, own, strict=True):
        np.testing.assert_allclose(after, (before - 0.05 * before.grad).detach(), atol=1e-5)


def test_planted_words_take_their_share_of_the_donors_uses_and_are_found(topics, no_floor):
    from sklearn.metrics import average_precision_score

    before = whole(open_corpus(topics), "all")
    with plant(topics, seed=1, rates=[0.5, 1.0]) as planted:
        study = Study(planted.source, method="geomm")
        for word, donor, rate in planted.changes.itertuples(index=False):
            (kept, left), gained = study.sample(donor).counts, sum(study.sample(word).counts)
            taken = len(before.uses(donor)) - kept - left
            assert gained == len(before.uses(word)) + taken
            assert taken / (taken + left) == pytest.approx(rate, abs=0.01)
        found = recovery(planted, ["geomm"]).set_index("method").loc["geomm"]
        table = rank(study, set(study.words()) - set(planted.changes["donor"]))
    hits = table["word"].isin(planted.changes["word"])
    assert found["average_precision"] == pytest.approx(
        average_precision_score(hits, table["score"])
    )
    assert found["precision_at_50"] == hits[:50].mean()
    # Here all words are equally frequent but the targets, so only the raw distance can tell.
    assert average_precision_score(hits, table["raw"]) > 0.8
    assert not Path(planted.source.path).exists()


def test_agreement_equals_scipy_and_names_the_disputed_word():
    import pandas as pd
    from scipy.stats import spearmanr

    scores = {"x": [9, 8, 7, 3, 2, 1, None], "y": [9, 0, 8, 3, 2, 1, 5]}
    found = agreement(
        {n: pd.DataFrame({"word": list("abcdefg"), "score": s}) for n, s in scores.items()}
    )
    expected = spearmanr(scores["x"][:6], scores["y"][:6]).statistic
    assert found.correlations["x"]["y"] == pytest.approx(expected)
    assert found.table["word"].tolist() == list("acdbef")
    assert (found.agreed["word"].tolist(), found.disputed["word"].iloc[0]) == (["a", "c"], "b")
