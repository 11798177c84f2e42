"""The default method."""

import numpy as np

from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import TestedScore, measure_shift
from sc_core.methods.baselines import PermutationTest
from sc_core.methods.contextual import ContextualMethod
from sc_core.methods.contrast import Contrast
from sc_core.methods.sibling import AIDA_AND_BOLLEGALA
from sc_core.runtime.progress import Progress


class Shift(ContextualMethod):
    label = "Shift"
    help = (
        "how far apart a word's old and new uses are, discounted by how much of that "
        "distance is the word's ordinary variety; it comes with a test against chance"
    )
    citations = (AIDA_AND_BOLLEGALA,)
    baseline = PermutationTest()
    settings = (*ContextualMethod.settings, "uses", "set_aside", "bring_back")
    measures = TestedScore._fields

    def measure(
        self, evidence: Evidence, contrast: Contrast, rng: np.random.Generator, progress: Progress
    ) -> TestedScore:
        return measure_shift(evidence, contrast.typical(progress), rng)
