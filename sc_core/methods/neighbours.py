"""The method of Gonen et al. (2020)."""

from sc_core.measure.gaussian import Floats
from sc_core.methods.procrustes import Procrustes
from sc_core.static.neighbours import unshared_neighbours
from sc_core.static.shared import SharedVectors


class Neighbours(Procrustes):
    """Needs no alignment to score. The rotation only lets a word's move be drawn."""

    label = "Neighbours"
    help = "how few of its nearest words in word2vec a word keeps (Gonen et al. 2020)"
    citations = (
        "Hila Gonen, Ganesh Jawahar, Djamé Seddah and Yoav Goldberg. 2020. Simple, Interpretable "
        "and Stable Method for Detecting Words with Usage Change across Corpora.",
    )

    def distance(self, aligned: SharedVectors) -> Floats:
        return unshared_neighbours(aligned)
