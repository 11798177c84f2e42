"""Uses in, vectors out, running the model only for uses that the cache lacks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.uses import Uses
from sc_core.embed import models
from sc_core.embed.backends.calibration import network_key
from sc_core.embed.backends.network import Vectors
from sc_core.embed.cache import VectorCache, make_room
from sc_core.embed.encoder import Encoder
from sc_core.embed.lens import Lens, find_lens
from sc_core.embed.recipe import Recipe
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, count_kept, silent


class VectorSource(ABC):
    # Equal for two sources that give every use the same vector.
    key: str
    models: list[str]
    # The model that can be asked which words might stand in a use's place.
    base_model: str
    # Whether it can read a use from any year, and not only from the two periods that it learned.
    reads_any_period = True
    # With a lens, how well each dimension tells senses apart, best first.
    weights: Vectors | None = None

    @abstractmethod
    def vectors(self, *samples: Uses, progress: Progress = silent) -> Vectors:
        """Return the vectors, through any lens, shape (all the samples' uses, dimensions)."""

    @abstractmethod
    def stream(self, samples: Sequence[Uses], progress: Progress = silent) -> Iterator[int]:
        """Work as `prepare` does, and yield now and then how many leading samples are ready."""

    def prepare(self, samples: Sequence[Uses], progress: Progress = silent) -> None:
        """Cache the vectors of many samples in one go, so that they share passes."""
        for _ in self.stream(samples, progress):
            pass


class Embedder(VectorSource):
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.models, self.base_model = recipe, [recipe.model], recipe.model
        self._network = network_key(models.revision(recipe.model), recipe.precision)
        self.lens = find_lens(recipe.model, recipe.layers) if recipe.lens == "on" else None
        self.weights = self.lens.weights if self.lens else None
        self.key = self._key(recipe.layers, self.lens)
        self._cache = VectorCache(self.key)

    def vectors(self, *samples: Uses, progress: Progress = silent) -> Vectors:
        keys = np.concatenate([sample.keys for sample in samples])
        while len(cached := self._cache.find(keys)) < len(keys):
            self.prepare(samples, progress)
        return np.array([cached[place] for place in range(len(keys))])

    def stream(self, samples: Sequence[Uses], progress: Progress = silent) -> Iterator[int]:
        ends = np.cumsum([len(sample) for sample in samples], dtype=int)
        keys = np.concatenate([np.empty(0, np.uint64), *(sample.keys for sample in samples)])
        absent = ~self._cache.has(keys)
        if absent.any():
            missing = np.append(np.flatnonzero(absent), len(keys))
            yield int(np.searchsorted(ends, missing[0], side="right"))
            passages = [
                passage
                for sample, is_absent in zip(samples, np.split(absent, ends[:-1]), strict=True)
                for passage in sample[is_absent].passages()
            ]
            make_room()
            for done in Encoder(self.recipe, progress).stream(passages, progress):
                for layers, vectors in done.vectors.items():
                    self._store(layers, keys[missing[done.rows]], vectors)
                count_kept(len(done.rows))
                yield int(np.searchsorted(ends, missing[done.leading], side="right"))
        yield len(samples)

    def _store(self, layers: str, keys: NDArray[np.uint64], vectors: Vectors) -> None:
        """Cache lens vectors always, as they are small, and whole ones only if asked for."""
        if self.lens is None:
            VectorCache(self._key(layers, None)).put(keys, vectors)
        if lens := find_lens(self.recipe.model, layers):
            VectorCache(self._key(layers, lens)).put(keys, lens.project(vectors))

    def _key(self, layers: str, lens: Lens | None) -> str:
        recipe = replace(self.recipe, layers=layers, lens="")
        return cache_key("vectors", self._network, asdict(recipe), lens)
