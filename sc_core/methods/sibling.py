"""The method of Aida and Bollegala (2023)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sc_core.corpus.uses import Uses
from sc_core.embed.space import SenseSpace
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.measure.sibling import VARIANTS, Siblings
from sc_core.methods.baselines import ShuffledScore
from sc_core.methods.contextual import ContextualMethod
from sc_core.methods.contrast import Contrast, Parameters
from sc_core.runtime.progress import Progress

AIDA_AND_BOLLEGALA = (
    "Taichi Aida and Danushka Bollegala. 2023. Unsupervised Semantic Variation Prediction using "
    "the Distribution of Sibling Embeddings."
)


def measure_name(metric: str, covariance: str, shuffled: bool = False) -> str:
    return f"{metric} {covariance}" + " shuffled" * shuffled


class Sibling(ContextualMethod):
    """Measures every metric and covariance mode at once, so that switching is instant."""

    label = "Sibling distributions"
    help = (
        "the method of Aida and Bollegala (2023), which compares a Gaussian fitted to each "
        "period's uses; words with many senses score high even if nothing changed"
    )
    citations = (AIDA_AND_BOLLEGALA,)
    baseline = ShuffledScore()
    settings = (*ContextualMethod.settings, "metric", "covariance", "draws")
    preferred_recipe: Mapping[str, Any] = {"layers": "last4", "context": 0, "lens": "off"}
    measures = tuple(measure_name(*v, shuffled) for shuffled in (False, True) for v in VARIANTS)

    def vectors(self, space: SenseSpace, samples: Sequence[Uses], progress: Progress) -> Floats:
        return space.gaussian_vectors(samples, progress)

    def measure(
        self, evidence: Evidence, contrast: Contrast, rng: np.random.Generator, progress: Progress
    ) -> list[float]:
        one_use_a_unit = Evidence(
            evidence.vectors, np.arange(len(evidence.unit)), evidence.later[evidence.unit]
        )
        draws, seed = contrast.parameters.draws, contrast.sampler.seed
        both = (
            Siblings(*e.by_period(), draws, seed) for e in (evidence, one_use_a_unit.shuffled(rng))
        )
        return [score for word in both for score in word.all_scores(contrast.space.is_compact)]

    def columns(self, parameters: Parameters) -> Mapping[str, str]:
        variant = parameters.metric, parameters.covariance
        return {"score": measure_name(*variant), "shuffled": measure_name(*variant, shuffled=True)}
