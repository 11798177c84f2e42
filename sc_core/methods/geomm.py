"""The method of Goel and Kumaraguru (2021)."""

from sc_core.methods.contrast import Contrast
from sc_core.methods.static import StaticMethod
from sc_core.static.geomm import geomm
from sc_core.static.shared import SharedVectors


class GeoMM(StaticMethod):
    label = "GeoMM"
    help = (
        "the method of Goel and Kumaraguru (2021), which trains word2vec on each period and "
        "maps both into one space; it needs no pretrained model"
    )
    citations = (
        "Anmol Goel and Ponnurangam Kumaraguru. 2021. Detecting Lexical Semantic Change across "
        "Corpora with Smooth Manifolds.",
    )
    settings = (*StaticMethod.settings, "solver")

    def align(self, shared: SharedVectors, contrast: Contrast) -> SharedVectors:
        shared = shared.normalised()
        a, b = geomm(shared.a, shared.b, contrast.parameters.solver)
        return shared._replace(a=a, b=b)
