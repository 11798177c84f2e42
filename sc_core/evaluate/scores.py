"""Agreement between a ranking and gold, beside what baselines would reach."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.corpus.query import Query
from sc_core.evaluate.gold import Gold
from sc_core.evaluate.pairs import pair_agreement
from sc_core.evaluate.senses import sense_agreement
from sc_core.measure.gaussian import Floats
from sc_core.ranking.ranking import rank_scores
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study

_SHUFFLES = 5
_RESAMPLES = 2000

# For the summary's main measures: a label, what it means, and a line to fill in from the summary.
MEASURES = {
    "spearman": (
        "Spearman",
        "How well the words' order agrees with people's: 1 is the same order, 0 no relation.",
        "95% interval {spearman_low:.2f} to {spearman_high:.2f}, on {words} words",
    ),
    "shuffled_spearman": (
        "Shuffled",
        "The same with the uses shuffled between the periods. A score that measures change "
        "falls to about 0; one that stays high is measuring how many senses a word has.",
        f"Mean of {_SHUFFLES} shuffles",
    ),
    "frequency_spearman": (
        "Frequency",
        "The Spearman of ranking words by their change in frequency alone.",
        "Says little where uses were sampled, as in DWUG",
    ),
    "binary_accuracy": (
        "Binary accuracy",
        "The share of words rightly called changed or stable, calling those above the mean "
        "score changed.",
        "Always giving the commoner answer: {binary_majority:.2f}",
    ),
    "pair_spearman": (
        "Pairs of uses",
        "How well the likeness of two uses agrees with people's judgment of that pair.",
        "{pairs:,} judged pairs",
    ),
    "sense_ari": (
        "Senses",
        "How well the senses found agree with those that people's judgments gave "
        "(the adjusted Rand index): 1 is the same grouping, 0 no better than chance.",
        "Mean of {sense_words} words",
    ),
}


@dataclass(frozen=True)
class Evaluation:
    # The ranking of the gold's words, with a `gold` column.
    table: pd.DataFrame
    # A measure that the data does not allow is left out; one that is undefined is NaN.
    summary: dict[str, float]


def evaluate(study: Study, gold: Gold, progress: Progress = silent, answers: int = 0) -> Evaluation:
    """Set a study of two periods against people's judgments.

    `answers` is how many of each word's uses are checked, by people's clusters, before its senses
    are compared with those.
    """
    if answers < 0:
        raise UserError("The number of answers cannot be negative.")
    if answers and not (gold.clusters and study.method.reads_uses):
        raise UserError("Answers need people's clusters, as in DWUG, and a method that reads uses.")
    gold = as_findable(gold, study)
    table = gold_ranking(study, gold, progress)
    scored = table.dropna(subset=["score", "gold"])
    if len(scored) < 3:
        raise UserError("Fewer than three of the gold's words have enough uses in this corpus.")
    if scored["gold"].nunique() == 1:
        raise UserError("The words that could be scored all have the same gold, and so no order.")
    scores, truth = scored["score"].to_numpy(), scored["gold"].to_numpy()
    picks = np.random.default_rng(0).integers(len(scored), size=(_RESAMPLES, len(scored)))
    low, high = pd.Series(spearman(scores[picks], truth[picks])).quantile([0.025, 0.975])
    summary = {
        "spearman": float(spearman(scores, truth)),
        "words": len(scored),
        "spearman_low": low,
        "spearman_high": high,
        "frequency_spearman": float(spearman(_frequency_change(study, scored), truth)),
        **_binary_agreement(scored, gold),
    }
    if study.shuffle is None and study.method.shuffles_quickly:
        summary["shuffled_spearman"] = _shuffled_baseline(study, gold, progress)
    if gold.judgments and study.method.reads_uses:
        summary |= pair_agreement(study, gold.judgments, progress)
    if gold.clusters and study.method.reads_uses:
        summary |= sense_agreement(study, gold.clusters, progress, answers)
    return Evaluation(table, summary)


def gold_ranking(study: Study, gold: Gold, progress: Progress = silent) -> pd.DataFrame:
    """Rank the gold's words, with people's judgment of each in the column `gold`."""
    graded = as_findable(gold, study).graded
    table = rank_scores(study, graded, progress)
    table.insert(3, "gold", table["word"].map(graded))
    return table


def as_findable(gold: Gold, study: Study) -> Gold:
    """Let plane_nn stand for every use of plane, for a method that cannot tell its class."""
    if study.method.reads_uses or study.periods[0].corpus.marked:
        return gold

    def renamed(values: dict[str, float]) -> dict[str, float]:
        bare = {word: Query.of(word).without_word_class for word in values}
        senses = Counter(bare.values())
        return {bare[w] if senses[bare[w]] == 1 else w: value for w, value in values.items()}

    return gold._replace(graded=renamed(gold.graded), binary=renamed(gold.binary))


def spearman(a: Floats, b: Floats) -> Floats:
    """Correlate ranks along the last axis. The result is NaN where either array is constant."""
    from scipy.stats import rankdata

    x, y = (ranks - ranks.mean(-1, keepdims=True) for ranks in rankdata([a, b], axis=-1))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y)))


def _shuffled_baseline(study: Study, gold: Gold, progress: Progress) -> float:
    results = []
    for number in range(_SHUFFLES):
        progress("Shuffling the periods", number, _SHUFFLES)
        table = rank_scores(study.shuffled(number), gold.graded).dropna(subset="score")
        results.append(spearman(table["score"], table["word"].map(gold.graded)))
    return float(np.mean(results))


def _frequency_change(study: Study, table: pd.DataFrame) -> Floats:
    a, b = (period.token_count for period in study.periods)
    uses = table[["uses_a", "uses_b"]].clip(lower=0.5)
    return np.abs(np.log((uses["uses_a"] / a) / (uses["uses_b"] / b))).to_numpy()


def _binary_agreement(scored: pd.DataFrame, gold: Gold) -> dict[str, float]:
    """A word counts as changed if it scores above the mean: no threshold is fitted to gold."""
    truth = scored["word"].map(gold.binary).dropna()
    if truth.empty:
        return {}
    predicted = (scored["score"] > scored["score"].mean())[truth.index]
    return {
        "binary_accuracy": float((predicted == truth.astype(bool)).mean()),
        "binary_majority": float(max(truth.mean(), 1 - truth.mean())),
    }
