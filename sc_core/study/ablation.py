"""The sibling method under each covariance mode, and the mixture, side by side."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.measure.gaussian import COVARIANCES, Floats, Gaussian, draw
from sc_core.measure.projection import principal_axes
from sc_core.measure.sibling import defined_modes
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.mixture import draw_mixtures
from sc_core.study.figures import measure_words, method_vectors
from sc_core.study.methods import variant
from sc_core.study.ranking import ranks
from sc_core.study.study import Study

_DRAWS_SHOWN = 200
_WORDS_FOR_COVARIANCE_RANK = 20
# Past a few times the model's dimensions the rank has long stopped growing.
_MOST_USES_FOR_COVARIANCE_RANK = 2000

# Each panel's label and help.
PANELS = {name: (mode.label, mode.help) for name, mode in COVARIANCES.items()} | {
    "mixture": (
        "Mixture",
        "Each period is several clouds, one for each fine sense, in its own shares.",
    ),
}


@dataclass(frozen=True)
class Panel:
    """What one covariance mode sees of a word: each period's points and mean, on shared axes."""

    points: tuple[Floats, Floats]
    means: Floats
    # None where the study's metric is undefined for the mode.
    score: float | None
    shuffled: float | None


def ablation_scores(
    study: Study, words: Iterable[str] | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """A row a word, and a column for each mode of the study's metric, and `mixture`."""
    samples = [study.sample(word) for word in study.words(words)]
    figures = measure_words(study, "sibling", samples, progress)
    metric = study.settings.metric
    modes = defined_modes(metric, study.settings.lens == "on")
    scores = figures[[variant(metric, mode) for mode in modes]].set_axis(modes, axis=1)
    return scores.assign(mixture=measure_words(study, "mixture", samples, progress)["score"])


def ablation_table(study: Study, words: Iterable[str] | None, scores: pd.DataFrame) -> pd.DataFrame:
    """Every word with its score and rank under each mode, ordered by the fullest mode."""
    notes = {word: study.sample(word).problem for word in study.words(words)}
    table = scores.reindex(list(notes))
    table = table.join(table.apply(ranks).add_suffix("_rank")).assign(note=list(notes.values()))
    return table.sort_values(
        scores.columns.drop("mixture", errors="ignore")[-1], ascending=False
    ).reset_index(names="word")


def word_ablation(study: Study, word: str, progress: Progress = silent) -> dict[str, Panel]:
    """The first of the very draws that are scored, on the principal axes of the real uses."""
    vectors = method_vectors(study, "sibling", word, progress)
    onto_axes = principal_axes(np.concatenate(vectors))
    fits = [Gaussian(side) for side in vectors]
    means = onto_axes(np.array([fit.mean for fit in fits]))
    draws, seed = study.settings.draws, study.settings.seed

    def seen(mode: str, side: int) -> Floats:
        return onto_axes(draw(fits[side], mode, draws, seed, side)[:_DRAWS_SHOWN])

    figures = measure_words(study, "sibling", [study.sample(word)], progress).iloc[0].dropna()

    def panel(mode: str) -> Panel:
        scores = (figures.get(variant(study.settings.metric, mode, s)) for s in (False, True))
        return Panel((seen(mode, 0), seen(mode, 1)), means, *scores)

    mixed = measure_words(study, "mixture", [study.sample(word)], progress).iloc[0]
    in_lens = np.concatenate(method_vectors(study, "mixture", word, progress))
    a, b = draw_mixtures(
        vectors, in_lens, study.settings.lens == "on", _DRAWS_SHOWN, study.rng(word)
    )
    mixture = Panel((onto_axes(a), onto_axes(b)), means, mixed["score"], None)
    return {**{mode: panel(mode) for mode in COVARIANCES}, "mixture": mixture}


def covariance_ranks(
    study: Study, words: Iterable[str] | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """Frequency against the rank of the covariance, from all uses of words spread by frequency."""
    study = study.with_settings(
        lens="off", preset=None, method=study.settings.method, covariance=None
    )
    samples = [study.sample(word) for word in study.words(words)]
    usable = sorted((s for s in samples if not s.problem), key=lambda sample: max(sample.counts))
    if len(usable) > _WORDS_FOR_COVARIANCE_RANK:
        counts = [max(sample.counts) for sample in usable]
        top = min(counts[-1], _MOST_USES_FOR_COVARIANCE_RANK)
        steps = np.geomspace(counts[0], top, _WORDS_FOR_COVARIANCE_RANK).astype(int)
        usable = [usable[place] for place in np.unique(np.searchsorted(counts, steps))]
    if not usable:
        raise UserError("No word has enough uses in both periods; choose other words.")
    sides = [
        (s.word, n, p.distinct_uses(s.word)) for s in usable for n, p in enumerate(study.periods)
    ]
    study.embedder.prepare([uses for _, _, uses in sides], progress)
    rows = []
    for word, side, uses in sides:
        vectors = study.embedder.vectors(uses)
        rows.append((word, side, len(uses), Gaussian(vectors).covariance_rank(), vectors.shape[1]))
    return pd.DataFrame(rows, columns=["word", "side", "uses", "rank", "dimensions"])
