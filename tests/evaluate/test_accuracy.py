"""The promises in docs/accuracy.md, on real data."""

import json
import random

import numpy as np
import pytest

from sc_core import Study
from sc_core.cli import main
from sc_core.corpus.builtin import BUILTIN
from sc_core.evaluate.gold import read_gold
from sc_core.evaluate.scores import evaluate
from sc_core.ranking.ranking import rank_scores


@pytest.fixture
def english(data, capsys):
    def run(options=""):
        gold = data / "semeval2020_gold/eng/truth/graded.txt"
        command = ["evaluate", str(data / "dwug_en.zip"), "--gold", str(gold), "--format", "json"]
        assert main(command + options.split()) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_some_of_the_english_uses_agree_with_people_and_not_when_shuffled(data):
    source = str(data / "dwug_en.zip")
    gold = read_gold(source, data / "semeval2020_gold/eng/truth/graded.txt")
    summary = evaluate(Study(source, max_uses=15), gold._replace(judgments={}, clusters=[])).summary
    assert summary["words"] == 37 and summary["spearman"] >= 0.68
    assert abs(summary["shuffled_spearman"]) < 0.2


@pytest.mark.slow
def test_the_default_agrees_with_people_in_english(english):
    result = english()
    assert result["words"] == 37
    assert result["spearman_low"] < 0.74 <= result["spearman"] < result["spearman_high"]
    assert result["pair_spearman"] >= 0.60
    assert result["sense_ari"] >= 0.40 and result["sense_words"] == 46
    assert english("--answers 20")["sense_ari"] >= 0.64
    assert english("--max-uses 10")["spearman"] >= 0.6


@pytest.mark.slow
def test_the_mixture_finds_what_one_gaussian_missed(data):
    assert (
        "plane_nn"
        in rank_scores(Study(data / "dwug_en.zip", method="mixture"))["word"][:5].tolist()
    )


@pytest.mark.slow
def test_no_change_no_score(english):
    runs = [english(f"--shuffle-periods --seed {seed}")["spearman"] for seed in range(5)]
    assert abs(np.mean(runs)) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize(("uses", "least"), [(10, 0.72), (100, 0.78)])
def test_the_default_agrees_with_people_in_german(data, uses, least):
    source = str(data / "dwug_de.zip")
    gold = read_gold(source, data / "semeval2020_gold/ger/truth/graded.txt")
    study = Study(source, max_uses=uses)
    assert evaluate(study, gold._replace(judgments={}, clusters=[])).summary["spearman"] >= least


@pytest.mark.slow
def test_the_papers_method_matches_an_independent_prototype_shuffled_or_not(data):
    source = str(data / "dwug_en.zip")
    gold = read_gold(source, data / "semeval2020_gold/eng/truth/graded.txt")
    study = Study(source, layers="last4", covariance="full", metric="cosine")
    summary = evaluate(study, gold._replace(judgments={}, clusters=[])).summary
    assert summary["spearman"] == pytest.approx(0.61, abs=0.05)
    assert summary["shuffled_spearman"] > 0.5


@pytest.mark.slow
def test_a_replaced_sense_and_added_senses_both_beat_stable_words(data):
    study = Study(data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz")
    table = rank_scores(study, "water,river,winter,week,daughter,brother,gay,cell")
    assert set(table["word"][:2]) == {"gay", "cell"}
    assert "Changed" not in set(table["verdict"][2:])


@pytest.mark.slow
def test_random_halves_raise_few_false_alarms(write_jsonl):
    documents = list(BUILTIN["sotu"].read())[-40:]
    random.Random(0).shuffle(documents)
    records = [{"text": d.text[:12_000], "group": n % 2} for n, d in enumerate(documents)]
    table = rank_scores(Study(write_jsonl(records), max_uses=30, min_count=10))
    assert len(table) > 300
    assert (table["p_value"] < 0.05).mean() <= 0.07
    assert (table["q_value"] < 0.05).mean() <= 0.01
