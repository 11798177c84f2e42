"""The method of Iwamoto and Yukawa (2020), as Aida and Bollegala describe it."""

from functools import partial

from sc_core.measure.gaussian import Floats
from sc_core.methods.contrast import Contrast
from sc_core.methods.static import StaticMethod
from sc_core.methods.word_vectors import trained, word2vec
from sc_core.runtime.progress import Progress
from sc_core.static.scores import light_divergence
from sc_core.static.shared import SharedVectors
from sc_core.static.text import Text
from sc_core.static.training import train_each
from sc_core.static.word2vec import train_word2vec
from sc_core.static.word_vectors import WordVectors


class Word2GaussLight(StaticMethod):
    label = "Word2Gauss light"
    help = (
        "word2vec carried on from one period to the next, with a spread set by frequency "
        "(Iwamoto and Yukawa 2020); a change of frequency alone scores high"
    )
    citations = (
        "Ran Iwamoto and Masahiro Yukawa. 2020. RIJP at SemEval-2020 Task 1: Gaussian-based "
        "Embeddings for Semantic Change Detection.",
    )

    def word_vectors(self, contrast: Contrast, progress: Progress) -> list[WordVectors]:
        def train(texts: list[Text]) -> list[WordVectors]:
            first = word2vec(contrast, progress)[0]
            return [first, *train_each(partial(train_word2vec, start=first), texts[1:], progress)]

        return trained("word2vec carried on", train, contrast, progress)

    def align(self, shared: SharedVectors, contrast: Contrast) -> SharedVectors:
        """Leave the vectors as they are, since the second period's began as the first's."""
        return shared

    def distance(self, aligned: SharedVectors) -> Floats:
        return light_divergence(aligned)
