"""What the sibling method sees of one word under each covariance mode, and the mixture too."""

from dataclasses import dataclass

import numpy as np

from sc_core.corpus.query import Query
from sc_core.measure.gaussian import COVARIANCES, Floats, Gaussian, draw
from sc_core.measure.projection import principal_axes
from sc_core.methods.mixture import Mixture
from sc_core.methods.sibling import Sibling, measure_name
from sc_core.methods.time_adapted import with_model
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.mixture import draw_mixtures
from sc_core.study.study import Study

_DRAWS_SHOWN = 200


@dataclass(frozen=True)
class Ablation:
    """Each of two periods' points and mean, on axes that all of a word's ablations share."""

    points: tuple[Floats, Floats]
    means: Floats
    # None where the study's metric is undefined for the mode.
    score: float | None
    # None also where shuffling shows nothing.
    shuffled: float | None


def word_ablation(
    study: Study, word: str | Query, progress: Progress = silent
) -> dict[str, Ablation]:
    """Show the first of the very draws that are scored, on the principal axes of the real uses."""
    contrast, settings = study.contrast.on_all_uses, study.settings
    sample = study.sample(word, progress)
    if sample.problem:
        raise UserError(sample.problem)
    sibling = with_model(Sibling(), study.traits.adapted)
    vectors = sibling.vectors(study.space, sample.uses, progress)
    a, b = np.split(vectors, [len(sample.uses[0])])
    onto_axes, fits = principal_axes(vectors), (Gaussian(a), Gaussian(b))
    means = onto_axes(np.array([fit.mean for fit in fits]))
    measures = sibling.measure_all(contrast, [sample.word], progress).iloc[0].dropna()

    def under(mode: str) -> Ablation:
        draws = (draw(fit, mode, settings.draws, settings.seed, n) for n, fit in enumerate(fits))
        first, second = (onto_axes(points[:_DRAWS_SHOWN]) for points in draws)
        score, shuffled = (
            measures.get(measure_name(settings.metric, mode, s)) for s in (False, True)
        )
        return Ablation(
            (first, second), means, score, shuffled if sibling.shuffles_quickly else None
        )

    score = Mixture().measure_all(contrast, [sample.word], progress)["score"].iloc[0]
    for_senses, rng = study.space.vectors(sample.uses), study.sampler.rng(word)
    first, second = draw_mixtures((a, b), for_senses, study.space, _DRAWS_SHOWN, rng)
    mixture = Ablation((onto_axes(first), onto_axes(second)), means, score, None)
    return {**{mode: under(mode) for mode in COVARIANCES}, "mixture": mixture}
