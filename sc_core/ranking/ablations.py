"""Every word under the sibling method with each covariance mode, and under the mixture."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sc_core.measure.gaussian import COVARIANCES, Gaussian
from sc_core.measure.sibling import defined_modes
from sc_core.methods.mixture import Mixture
from sc_core.methods.sibling import Sibling, measure_name
from sc_core.ranking.ranking import ranks
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study

_WORDS_FOR_COVARIANCE_RANK = 20
# Past a few times the model's dimensions the rank has long stopped growing.
_MOST_USES_FOR_COVARIANCE_RANK = 2000

# Each ablation's label and help.
ABLATIONS = {name: (mode.label, mode.help) for name, mode in COVARIANCES.items()} | {
    "mixture": (
        "Mixture",
        "Each period is several clouds, one for each fine sense, in its own shares.",
    ),
}


def ablations(
    study: Study, words: Iterable[str] | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """Score and rank words under each covariance mode of the study's metric, and the mixture.

    Parameters
    ----------
    study
        A study of two periods. Its vectors are used, whatever its method.
    words, progress
        As for `rank`.

    Returns
    -------
    pandas.DataFrame
        The table of `semchange ablations`: `word`, a score and a rank for each mode, and `note`.
    """
    # Like the covariance modes beside it, the mixture takes all uses.
    contrast, metric = study.contrast.on_all_uses, study.settings.metric
    modes = defined_modes(metric, study.space.is_compact)
    measures = Sibling().measure_all(contrast, study.words(words), progress)
    if words is None and not study.sampler.targets:
        measures = Sibling().in_vocabulary(contrast, measures, progress)
    scores = measures[[measure_name(metric, mode) for mode in modes]].set_axis(modes, axis=1)
    scores["mixture"] = Mixture().measure_all(contrast, list(measures.index), progress)["score"]
    table = scores.join(scores.apply(ranks).add_suffix("_rank"))
    table["note"] = measures["note"]
    return table.sort_values(modes[-1], ascending=False, kind="stable").reset_index(names="word")


def covariance_ranks(
    study: Study, words: Iterable[str] | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """Set frequency against the covariance's rank, for all uses of some rare to frequent words."""
    study = study.with_settings(
        lens="off", preset=None, method=study.settings.method, covariance=None
    )
    samples = [study.sampler.sure_sample(word, 1) for word in study.words(words)]
    usable = sorted((s for s in samples if not s.problem), key=lambda sample: max(sample.counts))
    if len(usable) > _WORDS_FOR_COVARIANCE_RANK:
        counts = [max(sample.counts) for sample in usable]
        top = min(counts[-1], _MOST_USES_FOR_COVARIANCE_RANK)
        steps = np.geomspace(counts[0], top, _WORDS_FOR_COVARIANCE_RANK).astype(int)
        usable = [usable[place] for place in np.unique(np.searchsorted(counts, steps))]
    if not usable:
        raise UserError("No word has enough uses in both periods; choose other words.")
    found = {
        (sample.word, number): period.sure_uses(sample.word)
        for sample in usable
        for number, period in enumerate(study.periods)
    }
    study.space.source.prepare(list(found.values()), progress)
    rows = []
    for (word, number), uses in found.items():
        vectors = study.space.gaussian_vectors([uses])
        rows.append(
            (word, number, len(uses), Gaussian(vectors).covariance_rank(), vectors.shape[1])
        )
    return pd.DataFrame(rows, columns=["word", "period_number", "uses", "rank", "dimensions"])
