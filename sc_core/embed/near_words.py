"""The other words that a corpus uses for a meaning."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from sc_core.corpus.classes import CONTENT
from sc_core.corpus.document import Passage
from sc_core.corpus.language import fold
from sc_core.corpus.passages import LoosePassages
from sc_core.corpus.period import Period
from sc_core.corpus.usual_phrases import usual_phrases
from sc_core.embed.embedder import Embedder
from sc_core.embed.recipe import MASKED, USUAL_CONTEXT
from sc_core.embed.space import SenseSpace
from sc_core.embed.tagger import ModelTagger
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress

# Taken from a cosine for another word class, and added for each tenfold rise in frequency.
_OTHER_CLASS, _FREQUENCY = 0.1, 0.025
_LOOKED_AT = 40
_STEM = 4


class Meaning(NamedTuple):
    """Some uses of a word that mean one thing."""

    vectors: Floats
    # Their commonest class, if it is known, and the numbers of the periods that they are from.
    word_class: int | None
    periods: Sequence[int]
    # Some of them, to be read again with the word masked. A model takes a word in today's sense
    # wherever it can, so the contexts alone show an old sense better.
    contexts: Sequence[Passage] = ()


class NearWords:
    """The periods' frequent words, placed in a space by their usual phrases."""

    def __init__(
        self,
        periods: tuple[Period, ...],
        space: SenseSpace,
        tagger: ModelTagger,
        progress: Progress,
    ) -> None:
        self._space, (self._words, self._counts, phrases) = space, usual_phrases(periods)
        self._classes, self.masked = None, None
        if isinstance(space.source, Embedder) and space.source.recipe.subwords == "mean":
            recipe = replace(space.source.recipe, subwords=MASKED, context=USUAL_CONTEXT)
            self.masked = Embedder(recipe)
        if self._words:
            vectors = space.vectors([phrases], progress)
            # Short phrases have much in common that no use in a sentence has.
            self._vectors = space.evened(vectors - vectors.mean(axis=0))
            self._classes = tagger.guess(phrases, progress) if tagger.is_free else None

    def of(self, meaning: Meaning, forms: Collection[str], count: int) -> list[str]:
        """List words for a meaning, best first, but none that is related to one of `forms`."""
        return (
            self._best(self._scores(meaning), set(map(fold, forms)), count) if self._words else []
        )

    def prepare(self, meanings: Sequence[Meaning], progress: Progress) -> None:
        """Have the model read many meanings' contexts in one go."""
        if self.masked:
            contexts = LoosePassages([each for meaning in meanings for each in meaning.contexts])
            self.masked.prepare([self.masked.at_hand(contexts)], progress)

    def _scores(self, meaning: Meaning) -> Floats:
        centre = unit_length(meaning.vectors.mean(axis=0))
        if (
            self.masked
            and meaning.contexts
            and (contexts := self.masked.at_hand(LoosePassages(meaning.contexts)))
        ):
            centre += unit_length(self._space.read_by(self.masked).vectors([contexts]).mean(axis=0))
        centre = self._space.evened(centre)
        counts = self._counts[:, list(meaning.periods)].sum(axis=1)
        scores, is_possible = self._vectors @ centre + _FREQUENCY * np.log10(counts + 1), counts > 0
        if self._classes is not None:
            is_possible &= np.isin(self._classes, CONTENT)
            if meaning.word_class in CONTENT:
                scores -= _OTHER_CLASS * (self._classes != meaning.word_class)
        return np.where(is_possible, scores, -np.inf)

    def _best(self, scores: Floats, forms: set[str], count: int) -> list[str]:
        found: list[str] = []
        for row in np.argsort(-scores)[:_LOOKED_AT].tolist():
            word, taken = self._words[row], forms.union(map(fold, found))
            if scores[row] > -np.inf and not any(_are_related(fold(word), w) for w in taken):
                found.append(word)
            if len(found) == count:
                break
        return found


def _are_related(a: str, b: str) -> bool:
    """Tell whether two words seem to share a stem, as issue and issuance do."""
    short, long = sorted((a, b), key=len)
    if len(short) < _STEM:
        return long.startswith(short) and len(long) - len(short) < _STEM
    return short in long or Prefix.similarity(a, b) >= max(_STEM, len(short) - 2)
