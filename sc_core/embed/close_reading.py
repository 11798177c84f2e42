"""How a single word's uses are read for its senses.

One word is cheap, so this reads more than a ranking does: a wider context, the upper layers,
the topic, and perhaps a large model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sc_core.corpus.document import Passage
from sc_core.corpus.passages import LoosePassages, Readable
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.respelling import respelled
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import content_uses
from sc_core.embed import models
from sc_core.embed.embedder import Embedder
from sc_core.embed.lens import TOPICS, find_lens
from sc_core.embed.recipe import Recipe
from sc_core.embed.space import SenseSpace, space_of
from sc_core.embed.tagger import ModelTagger
from sc_core.embed.traits import look_up_traits
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent

_CONTEXT = 64
_UPPER_LAYERS = "last4"
_TOPIC_WEIGHT = 0.5
_ORDINARY_USES = 600


class WholeCorpora:
    """Ordinary uses from all periods and between them, so that a use reads alike in any study."""

    def __init__(self, corpora: Sequence[Period]) -> None:
        self._corpora, self.key = corpora, cache_key("sampling", corpora, _ORDINARY_USES)

    def background(self) -> list[Uses]:
        return self._uses

    @cached_property
    def _uses(self) -> list[Uses]:
        size = _ORDINARY_USES // len(self._corpora)
        return [content_uses(corpus).sample(size, 0) for corpus in self._corpora]


class Part(NamedTuple):
    space: SenseSpace
    weight: float
    is_topic: bool = False


class CloseReading:
    """Joins several spaces' vectors of a use into one vector of unit length."""

    def __init__(
        self, model: str, precision: str, with_large_model: bool, corpora: Sequence[Period]
    ) -> None:
        """`corpora` has each corpus as one period, with the study's filter applied."""
        language, self.ordinary = corpora[0].corpus.language, WholeCorpora(corpora)
        recipe = _recipe(model, precision)
        # Its vectors alone name the senses.
        self.meaning = space_of(Embedder(recipe), self.ordinary)
        self.tagger, self.parts = ModelTagger(recipe, language), [Part(self.meaning, 1)]
        if recipe.is_compact and find_lens(model, TOPICS):
            topics = Embedder(replace(recipe, layers="last", lens=TOPICS))
            # It goes first, because its pass stores the other lens's vectors too.
            self.parts.insert(0, Part(space_of(topics, self.ordinary), _TOPIC_WEIGHT, True))
        large = models.large_model_for(language)
        self.can_look_closer = recipe.is_compact and model != large
        self.looks_closer = with_large_model and self.can_look_closer
        if self.looks_closer:
            self.parts.append(Part(space_of(Embedder(_recipe(large, precision)), self.ordinary), 1))
        self.models = [model, *[large] * self.looks_closer]
        self.key = cache_key("sense space", self.parts)

    def vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        self.prepare(samples, progress)
        parts = [part.space.vectors(samples) * part.weight**0.5 for part in self.parts]
        return unit_length(np.hstack(parts))

    def of_word(self, word: Query, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        """Return the vectors of a word's uses, with old spellings read as today's."""
        readable, places = respelled(samples, word)
        return self.vectors(readable, progress)[places]

    def prepare_words(self, uses: Mapping[str, Sequence[Uses]], progress: Progress) -> None:
        """Have the models read what `of_word` needs for many words, in one go."""
        readable = (respelled(samples, Query.of(word))[0] for word, samples in uses.items())
        self.prepare([each for of_word in readable for each in of_word], progress)

    def prepare(self, samples: Sequence[Readable], progress: Progress = silent) -> None:
        """Have the models read many samples in one go."""
        for part in self.parts:
            part.space.source.prepare([*samples, *self.ordinary.background()], progress)

    def vectors_of_text(self, passages: Sequence[Passage], progress: Progress = silent) -> Floats:
        """Read a dictionary's definitions and examples. Their topics would only mislead."""
        return self.without_topic(self.vectors([LoosePassages(passages)], progress))

    def without_topic(self, vectors: Floats) -> Floats:
        parts = zip(self.parts, self.split(vectors), strict=True)
        return unit_length(np.hstack([each * (not part.is_topic) for part, each in parts]))

    def meaning_in(self, vectors: Floats) -> Floats:
        """Return the part of joined vectors that is in the space `meaning`."""
        return self.split(vectors)[[part.space for part in self.parts].index(self.meaning)]

    def split(self, vectors: Floats) -> list[Floats]:
        """Take joined vectors apart again."""
        widths = [np.size(part.space.source.weights) for part in self.parts[:-1]]  # type: ignore[arg-type]
        return list(map(unit_length, np.split(vectors, np.cumsum(widths, dtype=int), axis=-1)))

    def one_sense_likeness(self, coarseness: float) -> float:
        return self.meaning.one_sense_likeness(coarseness)


def _recipe(model: str, precision: str) -> Recipe:
    traits, preferred = look_up_traits(model, use_gpu=False), {"context": _CONTEXT}
    layers = {"layers": _UPPER_LAYERS} if _UPPER_LAYERS in traits.lens_layers else {}
    recipe = Recipe.usual(model, traits, {**preferred, **layers, "precision": precision})
    return recipe.as_possible(traits)
