"""A word as a mixture of fine senses, whose shares may move."""

import numpy as np

from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import TestedScore
from sc_core.methods.contrast import Contrast
from sc_core.methods.shift import Shift
from sc_core.runtime.progress import Progress
from sc_core.senses.mixture import measure_mixture


class Mixture(Shift):
    label = "Mixture"
    help = (
        "fits several Gaussians to a word's uses, one for each fine sense, and measures how "
        "their shares moved; it comes with a test against chance"
    )

    def measure(
        self, evidence: Evidence, contrast: Contrast, rng: np.random.Generator, progress: Progress
    ) -> TestedScore:
        return measure_mixture(evidence, contrast.space, contrast.typical(progress), rng)
