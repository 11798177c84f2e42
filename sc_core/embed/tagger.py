"""Uses in, word classes out. They come with the vectors, wherever the model has a head."""

from collections.abc import Sequence

import numpy as np

from sc_core.corpus.classes import Classes
from sc_core.corpus.passages import Readable
from sc_core.corpus.tags import own_classes
from sc_core.corpus.uses import Uses
from sc_core.embed import models
from sc_core.embed.embedder import Embedder
from sc_core.embed.head import find_head
from sc_core.embed.recipe import ModelTraits, Recipe
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent

CREDIT = "The word-class head is fitted to Universal Dependencies treebanks and SemCor."


class ModelTagger:
    """Tags with the study's own model or, if that has no head for the language, the default."""

    def __init__(self, recipe: Recipe, language: str) -> None:
        head = find_head(recipe)
        self.is_free = bool(head and head.variant(language) is not None)
        if not self.is_free:
            default = models.model_for(language)
            recipe = Recipe.usual(default, ModelTraits(models.usual_precision(default)), {})
        self.model, self._embedder, head = recipe.model, Embedder(recipe), find_head(recipe)
        assert head and self._embedder.class_cache
        self.cache, self._variant = self._embedder.class_cache, head.variant(language)
        self.has_treebank = language in head.languages
        self.key = cache_key("word classes", self.cache.name, self._variant)

    def prepare(self, samples: Sequence[Uses], progress: Progress = silent) -> None:
        """Tag many samples in one go, so that they share passes."""
        untagged = [uses for uses in samples if own_classes(uses.corpus) is None]
        for _ in self._embedder.fill(self.cache, untagged, progress):
            pass

    def classes(self, uses: Uses, progress: Progress = silent) -> Classes:
        """Return each use's class. A corpus's own tags win."""
        if (own := own_classes(uses.corpus)) is not None:
            return own[uses.types]
        return self.guess(uses, progress)

    def guess(self, uses: Readable, progress: Progress = silent) -> Classes:
        """Return the class that the model gives to each."""
        if not len(uses):
            return np.empty(0, np.intp)
        return self._embedder.cached(self.cache, [uses], progress)[:, self._variant].astype(np.intp)
