"""The method of Yüksel et al. (2021), as Aida and Bollegala describe it."""

from sc_core.methods.contrast import Contrast
from sc_core.methods.procrustes import Procrustes
from sc_core.methods.word_vectors import trained
from sc_core.runtime.progress import Progress
from sc_core.static.text import Text
from sc_core.static.training import train_each
from sc_core.static.word_vectors import WordVectors


class Word2Gauss(Procrustes):
    label = "Word2Gauss"
    help = (
        "trains a Gaussian for each word and period, and rotates their means (Yüksel et al. 2021)"
    )
    citations = (
        "Arda Yüksel, Berke Uğurlu and Aykut Koç. 2021. Semantic Change Detection with Gaussian "
        "Word Embeddings.",
    )

    def word_vectors(self, contrast: Contrast, progress: Progress) -> list[WordVectors]:
        def train(texts: list[Text]) -> list[WordVectors]:
            from sc_core.static.word2gauss import train_word2gauss

            return train_each(train_word2gauss, texts, progress)

        return trained("word2gauss", train, contrast, progress)
