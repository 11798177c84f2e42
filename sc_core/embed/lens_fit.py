"""Fitting sense lenses to SemCor, in closed form."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.sparse
from numpy.typing import NDArray

from sc_core.corpus.semcor import read_semcor
from sc_core.embed import models
from sc_core.embed.backends.network import Vectors
from sc_core.embed.encoder import Encoder
from sc_core.embed.lens import SHIPPED, TOPICS, Lens, save_lens
from sc_core.embed.recipe import Recipe
from sc_core.runtime.progress import Progress, silent

# Chosen on SemCor lemmas held out from the fit; see docs/accuracy.md.
_DIRECTIONS = 128
_RIDGE = 0.5


def fit_lenses(
    semcor: Path, model: str, poolings: Sequence[str], folder: Path, progress: Progress = silent
) -> list[Path]:
    """Fit and save a lens for each pooling, and with "last" a topic lens, from one pass."""
    left_out = set((SHIPPED / "left-out.txt").read_text("utf-8").split())
    uses = [use for use in read_semcor(semcor) if use.lemma not in left_out]
    recipe = Recipe(model, poolings[0], precision=models.usual_precision(model))
    rows = []
    vectors: dict[str, list[NDArray[np.float32]]] = {pooling: [] for pooling in poolings}
    for done in Encoder(recipe, progress, poolings).stream([use.passage for use in uses], progress):
        rows += done.rows.tolist()
        for pooling in poolings:
            vectors[pooling].append(done.vectors[pooling])
    words = [f"{uses[row].lemma} {uses[row].part_of_speech}" for row in rows]
    senses = [uses[row].sense for row in rows]
    saved, revision = [], models.revision(model)
    for number, pooling in enumerate(poolings):
        progress("Fitting lenses", number, len(poolings))
        pooled = np.concatenate(vectors.pop(pooling))
        saved.append(save_lens(fit_lens(pooled, words, senses, revision), model, pooling, folder))
        if pooling == "last":
            saved.append(save_lens(fit_topics(pooled, words, revision), model, TOPICS, folder))
    return saved


def fit_lens(vectors: Vectors, words: Sequence[str], senses: Sequence[str], revision: str) -> Lens:
    """Fit linear discriminants between a word's senses, against the scatter within a sense."""
    word = np.unique(words, return_inverse=True)[1]
    pairs = [f"{word} {sense}" for word, sense in zip(words, senses, strict=True)]
    _, first_use, sense = np.unique(pairs, return_index=True, return_inverse=True)
    word_of_sense = word[first_use]
    # Frequent words count for more, but not in proportion.
    weight = np.bincount(word)[word] ** -0.5
    sense_means, word_means = _means(vectors, sense), _means(vectors, word)
    within = _scatter(vectors - sense_means[sense], weight * (np.bincount(sense)[sense] > 1))
    has_rivals = np.bincount(word_of_sense)[word_of_sense] > 1
    between = _scatter(
        sense_means - word_means[word_of_sense], np.bincount(sense, weight) * has_rivals
    )
    ridge = _RIDGE * np.median(np.diag(within)) * np.eye(len(within))
    values, directions = scipy.linalg.eigh(between, within + ridge)
    best = slice(-1, -_DIRECTIONS - 1, -1)
    return Lens(
        revision, vectors.mean(0), directions[:, best].astype("f4"), values[best].astype("f4")
    )


def fit_topics(vectors: Vectors, words: Sequence[str], revision: str) -> Lens:
    """Find the principal directions of standardised vectors around each word's own mean."""
    word, spread = np.unique(words, return_inverse=True)[1], vectors.std(axis=0) + 1e-6
    uses = np.bincount(word)[word]
    scatter = _scatter((vectors - _means(vectors, word)[word]) / spread, uses**-0.5 * (uses > 1))
    best = np.linalg.eigh(scatter)[1][:, ::-1][:, :_DIRECTIONS] / spread[:, None]
    return Lens(revision, vectors.mean(0), best.astype("f4"), np.ones(best.shape[1], "f4"))


def _means(vectors: Vectors, groups: NDArray[np.intp]) -> Vectors:
    shares = (1 / np.bincount(groups)[groups]).astype(np.float32)
    return np.asarray(scipy.sparse.csr_array((shares, (groups, np.arange(len(groups))))) @ vectors)


def _scatter(deviations: Vectors, weights: NDArray[np.number]) -> NDArray[np.float64]:
    scaled = deviations * np.sqrt(weights / weights.sum()).astype(np.float32)[:, None]
    return np.asarray(scaled.T @ scaled, np.float64)
