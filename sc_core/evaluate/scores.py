"""Agreement between a ranking and gold, beside what baselines would reach."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from sc_core.corpus.search import needs_tags, without_tag
from sc_core.evaluate.gold import Gold
from sc_core.evaluate.pairs import pair_agreement
from sc_core.evaluate.senses import sense_agreement
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.ranking import rank
from sc_core.study.study import Study

_SHUFFLES = 5
_RESAMPLES = 2000

# For the summary's main figures: a label, what it means, and a line to fill in from the summary.
FIGURES = {
    "spearman": (
        "Spearman",
        "How well the words' order agrees with people's: 1 is the same order, 0 no relation.",
        "95% interval {spearman_low:.2f} to {spearman_high:.2f}, on {words} words",
    ),
    "shuffled_spearman": (
        "Shuffled",
        "The same with uses dealt to the periods at random. A score that measures change "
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
    # A figure that the data does not allow is left out; one that is undefined is NaN.
    summary: dict[str, float]


def evaluate(study: Study, gold: Gold, progress: Progress = silent) -> Evaluation:
    gold = as_findable(gold, study)
    table = rank(study, gold.graded, progress)
    table.insert(3, "gold", table["word"].map(gold.graded))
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
    # A static method or an adapted model would have to train again for every shuffle.
    if study.shuffle is None and not (study.settings.is_static or study.adapted):
        summary["shuffled_spearman"] = _shuffled_baseline(study, gold, progress)
    if gold.judgments and not study.settings.is_static:
        summary |= pair_agreement(study, gold.judgments, progress)
    if gold.clusters and not study.settings.is_static:
        summary |= sense_agreement(study, gold.clusters, progress)
    return Evaluation(table, summary)


def as_findable(gold: Gold, study: Study) -> Gold:
    """In a corpus with no parts of speech, plane_nn stands for every use of plane."""

    def renamed(values: dict[str, float]) -> dict[str, float]:
        corpus = study.periods[0].corpus
        bare = {w: without_tag(w) if needs_tags(corpus, w) else w for w in values}
        senses = Counter(bare.values())
        return {bare[w] if senses[bare[w]] == 1 else w: value for w, value in values.items()}

    return gold._replace(graded=renamed(gold.graded), binary=renamed(gold.binary))


def spearman(a: Floats, b: Floats) -> Floats:
    """Along the last axis; NaN where either side is constant."""
    x, y = (ranks - ranks.mean(-1, keepdims=True) for ranks in rankdata([a, b], axis=-1))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y)))


def _shuffled_baseline(study: Study, gold: Gold, progress: Progress) -> float:
    results = []
    for number in range(_SHUFFLES):
        progress("Shuffling the periods", number, _SHUFFLES)
        table = rank(study.shuffled(number), gold.graded).dropna(subset="score")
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
