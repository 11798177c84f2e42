"""The methods that train word vectors on the corpora. Each is an entry in `STATIC`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from sc_core.measure.gaussian import Floats
from sc_core.static.geomm import geomm
from sc_core.static.neighbours import unshared_neighbours
from sc_core.static.procrustes import procrustes
from sc_core.static.scores import cosine_distance, light_divergence
from sc_core.static.shared import SharedVectors


class StaticMethod(NamedTuple):
    label: str
    help: str
    training: Literal["word2vec", "continued", "word2gauss"]
    # Given the solver's name, puts both periods' vectors in one space.
    align: Callable[[SharedVectors, str], SharedVectors]
    distance: Callable[[SharedVectors], Floats]


def _by_geomm(pair: SharedVectors, solver: str) -> SharedVectors:
    pair = pair.normalised()
    a, b = geomm(pair.a, pair.b, solver)
    return pair._replace(a=a, b=b)


def _by_rotation(pair: SharedVectors, solver: str) -> SharedVectors:
    pair = pair.normalised()
    a, b = procrustes(pair.a, pair.b)
    return pair._replace(a=a, b=b)


STATIC = {
    "geomm": StaticMethod(
        "GeoMM",
        "the method of Goel and Kumaraguru (2021), which trains word2vec on each period and "
        "maps both into one space; it needs no pretrained model",
        "word2vec",
        _by_geomm,
        cosine_distance,
    ),
    "procrustes": StaticMethod(
        "Procrustes",
        "rotates one period's word2vec onto the other's (Hamilton et al. 2016)",
        "word2vec",
        _by_rotation,
        cosine_distance,
    ),
    "neighbours": StaticMethod(
        "Neighbours",
        "how few of its nearest words in word2vec a word keeps (Gonen et al. 2020)",
        "word2vec",
        _by_rotation,
        unshared_neighbours,
    ),
    "word2gauss": StaticMethod(
        "Word2Gauss",
        "trains a Gaussian for each word and period, and rotates their means (Yüksel et al. 2021)",
        "word2gauss",
        _by_rotation,
        cosine_distance,
    ),
    "word2gauss-light": StaticMethod(
        "Word2Gauss light",
        "word2vec carried on from one period to the next, with a spread set by frequency "
        "(Iwamoto and Yukawa 2020); a change of frequency alone scores high",
        "continued",
        lambda pair, solver: pair,
        light_divergence,
    ),
}
