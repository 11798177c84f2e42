import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

from sc_core import Study, UserError, rank
from sc_core.corpus.vocabulary import shared_vocabulary
from sc_core.measure.sibling import METRICS, Siblings, defined_modes
from sc_core.ranking.ablations import ablations, covariance_ranks
from sc_core.ranking.row_filter import RowFilter
from sc_core.report.tables import to_csv
from sc_core.study.settings import Settings
from sc_core.word.ablation import word_ablation
from sc_core.word.cloud import word_cloud


@pytest.fixture
def tutorial(tiny_model):
    return lambda **settings: Study("tutorial", **{"model": tiny_model, **settings})


def scores(table):
    return table.set_index("word")["score"]


@pytest.mark.parametrize("method", ["shift", "sibling"])
def test_a_score_depends_on_the_seed_and_not_on_the_other_words(
    tutorial, method, monkeypatch, tmp_path
):
    def score(home, words, seed=0):
        monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / home))
        return scores(rank(tutorial(method=method, max_uses=20, seed=seed), words))["cell"]

    alone = score("a", ["cell"])
    assert score("b", ["cell"]) == alone
    assert score("c", ["river", "cell", "old"]) == pytest.approx(alone, rel=1e-5)
    assert score("a", ["cell"], seed=1) != pytest.approx(alone, rel=1e-3)


def test_changing_metric_or_covariance_never_runs_the_model(
    tutorial, empty_home, forbid_the_model, evidence
):
    rank(tutorial(method="sibling"))
    forbid_the_model()
    for metric in METRICS:
        for mode in defined_modes(metric, is_compact=False):
            study = tutorial(metric=metric, covariance=mode)
            expected = Siblings(*evidence(study, "gay").by_period()).score(metric, mode)
            assert scores(rank(study))["gay"] == pytest.approx(expected)
    assert rank(tutorial(method="sibling", draws=50))["score"].notna().all()


def test_rare_words_come_last_with_counts_and_a_reason(tutorial):
    table = rank(tutorial(), ["zyzzyva", "phone", "Gay", "gay", "cell"])
    assert table["word"].tolist()[2:] == ["phone", "zyzzyva"]
    assert table["rank"].tolist() == [1, 2, pd.NA, pd.NA]
    phone = table.iloc[2]
    assert np.isnan(phone["score"])
    assert phone["uses_a"] == 0 < phone["uses_b"]
    assert "0 in 1820–1899" in phone["note"]


def test_no_scorable_word_needs_no_model(tutorial, forbid_the_model):
    forbid_the_model()
    assert to_csv(rank(tutorial(), ["=cmd"])[["word", "score"]]) == "word,score\n'=cmd,\n"


def test_ablations_agree_with_rankings(tutorial):
    study = tutorial(metric="jeffreys")
    table = ablations(study).set_index("word").select_dtypes(float)
    assert list(table) == ["identity", "diagonal", "mixture"]
    mixture = scores(
        rank(study.with_settings(method="mixture", metric=None, context=0, uses="all"))
    )["cell"]
    assert table.pop("mixture")["cell"] == word_ablation(study, "cell")["mixture"].score == mixture
    panels = word_ablation(study, "cell")
    assert panels["full"].score is None
    for mode in table:
        expected = scores(rank(study.with_settings(covariance=mode)))["cell"]
        assert table.loc["cell", mode] == panels[mode].score == expected
    np.testing.assert_allclose(
        np.concatenate(panels["mean-only"].points), panels["full"].means, atol=1e-5
    )


def test_covariance_rank_lifts_the_cap(tutorial):
    ranks = covariance_ranks(tutorial(max_uses=10), ["cell"])
    assert ranks["uses"].tolist() == [40, 40]
    # Layer normalisation takes one dimension of the tiny model's 32.
    assert ranks["rank"].tolist() == [31, 31]


def test_means_are_projected_with_the_points(tutorial):
    cloud = word_cloud(tutorial(), "cell", "pca")
    np.testing.assert_allclose(
        cloud.means, cloud.uses.groupby("period_number")[["x", "y"]].mean(), atol=1e-5
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"periods": ["1820-1999", "1990-2024"]}, "overlap"),
        ({"periods": ["1820-1899"]}, "from 2 to 8 periods"),
        ({"periods": ["1899-1820", "1990-2024"]}, "range of years"),
        ({"metric": "kl", "covariance": "mean-only"}, "undefined"),
        ({"metric": "kl", "covariance": "full"}, "without the sense lens"),
        ({"method": "shift", "metric": "cosine"}, "has no metric"),
        ({"metric": "hamming"}, "must be one of"),
        ({"layers": "6-4"}, "Layers must be"),
        ({"max_uses": 0}, "whole number"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(UserError, match=message):
        Study("tutorial", **arguments)


def test_settings_survive_being_written_out():
    settings = Settings(
        metric="Bray-Curtis", layers="04–6", model="distilbert", context=0, seed="7"
    )
    assert (settings.metric, settings.layers, settings.seed) == ("braycurtis", "4-6", 7)
    assert Settings(**settings.chosen()) == settings


@pytest.mark.slow
def test_on_real_text_gay_has_two_clouds_apart(data):
    pair = data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz"
    uses = word_cloud(Study(*pair, method="sibling", max_uses=40), "gay", "tsne").uses
    assert silhouette_score(uses[["x", "y"]], uses["period_number"]) > 0.5


def test_a_metric_or_covariance_mode_selects_the_sibling_method():
    assert Study("tutorial").settings.method == "shift"
    assert Study("tutorial", metric="kl").settings.method == "sibling"
    assert Study("tutorial", covariance="diagonal").settings.method == "sibling"
    assert Study("tutorial", metric="kl", lens="on").settings.covariance == "full"


def test_the_language_picks_a_model_that_has_a_lens():
    for language, model in [("en", "bert-base-uncased"), ("sv", "xlm-roberta-base")]:
        for layers in ("", "last", "last4", "all"):
            settings = Study("tutorial", layers=layers, language=language).settings
            assert (settings.model, settings.lens) == (model, "on")


def test_without_a_lens_shift_works_and_says_what_is_lost(tutorial):
    assert rank(tutorial())["score"].notna().all()
    assert "no sense lens" in tutorial().caveats[0]
    assert not Study("tutorial").caveats


@pytest.mark.slow
def test_a_long_list_comes_early_is_refined_and_ends_as_each_word_alone(
    tutorial, empty_home, monkeypatch
):
    monkeypatch.setattr("sc_core.embed.encoder._WINDOWS_A_ROUND", 100)
    study = Study("sotu", model=tutorial().settings.model, max_uses=20, uses="all")
    # Words that share no form with another need no tagger.
    vocabulary = shared_vocabulary(study.periods, 20)[300:500]
    words, partials = [w for w in vocabulary if not any(study.sampler.doubts(w))][:120], []
    table = rank(study, words, on_partial=partials.append)
    assert len(partials[0]) < 120
    assert set(partials[0]["verdict"]) == {"Still reading"}
    assert "Still reading" not in set(table["verdict"])
    monkeypatch.setenv("SEMCHANGE_HOME", str(empty_home / "other"))
    alone = rank(study.with_settings(), words[:1]).iloc[0]
    listed = table.set_index("word").loc[words[0]]
    assert list(alone[["score", "p_value"]]) == pytest.approx(
        list(listed[["score", "p_value"]]), rel=1e-3
    )


def test_filters_keep_ranks():
    ranking = rank(Study("sotu"))
    shown = RowFilter("ER", 100, "form", True).apply(ranking, "en")
    assert 0 < len(shown) < len(RowFilter("er", 100).apply(ranking, "en"))
    assert shown["word"].str.contains("er").all()
    assert shown[["uses_a", "uses_b"]].min(axis=None) >= 100
    assert not shown["flags"].str.contains("form").any()
    assert "never" not in set(shown["word"])
    assert shown["rank"].equals(ranking["rank"][shown.index])


AWKWARD = {
    "one use": (["A cell."], ["The cell."]),
    "identical corpora": ([f"Cell {n} is cold." for n in range(8)],) * 2,
    "identical uses": (["The cell is cold."] * 8, ["The cell is warm."] * 8),
    "one sentence": (["cell " * 9], ["cell cell a " * 9]),
    "no shared words": (["Cold stone walls."], ["Warm green fields."]),
}


@pytest.mark.parametrize("method", ["shift", "sibling"])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_corpora_give_a_finite_score_or_a_reason(case, method, write_jsonl, tiny_model):
    a, b = (
        write_jsonl(({"text": t} for t in side), f"{n}.jsonl")
        for n, side in enumerate(AWKWARD[case])
    )
    study = Study(a, b, method=method, model=tiny_model, language="en")
    (row,) = rank(study, ["cell"]).itertuples()
    assert np.isfinite(row.score) != bool(row.note)
    assert bool(row.note) == (case not in ("identical corpora", "one sentence"))
    if not row.note:
        assert np.isfinite(word_cloud(study, "cell", "tsne").uses[["x", "y"]]).all(axis=None)
        assert getattr(row, "p_value", 1) > 0.05
