"""The ways to score a word. To add one, write its file and list it in `METHODS`."""

from sc_core.methods.geomm import GeoMM
from sc_core.methods.method import Method
from sc_core.methods.mixture import Mixture
from sc_core.methods.neighbours import Neighbours
from sc_core.methods.procrustes import Procrustes
from sc_core.methods.shift import Shift
from sc_core.methods.sibling import Sibling
from sc_core.methods.word2gauss import Word2Gauss
from sc_core.methods.word2gauss_light import Word2GaussLight

# By the name that flags and URLs use. The first is the default.
METHODS: dict[str, Method] = {
    "shift": Shift(),
    "sibling": Sibling(),
    "mixture": Mixture(),
    "geomm": GeoMM(),
    "procrustes": Procrustes(),
    "neighbours": Neighbours(),
    "word2gauss": Word2Gauss(),
    "word2gauss-light": Word2GaussLight(),
}
