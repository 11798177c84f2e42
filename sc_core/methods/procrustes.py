"""The method of Hamilton et al. (2016)."""

from sc_core.methods.contrast import Contrast
from sc_core.methods.static import StaticMethod
from sc_core.static.procrustes import procrustes
from sc_core.static.shared import SharedVectors


class Procrustes(StaticMethod):
    label = "Procrustes"
    help = "rotates one period's word2vec onto the other's (Hamilton et al. 2016)"
    citations = (
        "William L. Hamilton, Jure Leskovec and Dan Jurafsky. 2016. Diachronic Word Embeddings "
        "Reveal Statistical Laws of Semantic Change.",
    )

    def align(self, shared: SharedVectors, contrast: Contrast) -> SharedVectors:
        shared = shared.normalised()
        a, b = procrustes(shared.a, shared.b)
        return shared._replace(a=a, b=b)
