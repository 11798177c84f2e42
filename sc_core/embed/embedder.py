"""Uses in, vectors out, running the model only for uses that the cache lacks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.passages import Readable
from sc_core.embed import models
from sc_core.embed.backends.calibration import network_key
from sc_core.embed.backends.network import Vectors
from sc_core.embed.cache import VectorCache, make_room
from sc_core.embed.encoder import Encoder
from sc_core.embed.head import find_head
from sc_core.embed.layers import POOLINGS
from sc_core.embed.lens import TOPICS, Lens, find_lens
from sc_core.embed.recipe import Recipe
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, count_kept, silent


class VectorSource(ABC):
    # Equal for two sources that give every use the same vector.
    key: str
    models: list[str]
    # With a lens, how well each dimension tells senses apart, best first.
    weights: Vectors | None = None

    @abstractmethod
    def vectors(self, *samples: Readable, progress: Progress = silent) -> Vectors:
        """Return the vectors, through any lens, shape (all the samples' uses, dimensions)."""

    @abstractmethod
    def stream(self, samples: Sequence[Readable], progress: Progress = silent) -> Iterator[int]:
        """Work as `prepare` does, and yield now and then how many leading samples are ready."""

    def prepare(self, samples: Sequence[Readable], progress: Progress = silent) -> None:
        """Cache the vectors of many samples in one go, so that they share passes."""
        for _ in self.stream(samples, progress):
            pass


class Embedder(VectorSource):
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.models = recipe, [recipe.model]
        self._network = network_key(models.revision(recipe.model), recipe.precision)
        lens_name = {"on": recipe.layers, TOPICS: TOPICS}.get(recipe.lens)
        self.lens = find_lens(recipe.model, lens_name) if lens_name else None
        self.weights = self.lens.weights if self.lens else None
        self.key = self._key(recipe.layers, self.lens)
        self._cache = VectorCache(self.key)
        # Uses are tagged whenever they are read, if the model has a head.
        self._head, self.class_cache = find_head(recipe), None
        if self._head:
            key = cache_key("word classes", self._network, recipe.context, self._head)
            self.class_cache = VectorCache(key)

    def vectors(self, *samples: Readable, progress: Progress = silent) -> Vectors:
        return self.cached(self._cache, samples, progress)

    def stream(self, samples: Sequence[Readable], progress: Progress = silent) -> Iterator[int]:
        return self.fill(self._cache, samples, progress)

    def at_hand(self, sample: Readable) -> Readable:
        """Keep the uses that can be read without a download."""
        is_cached = self._cache.has(sample.keys)
        is_here = is_cached.all() or models.on_this_computer(self.recipe.model)
        return sample if is_here else sample[is_cached]

    def cached(
        self, cache: VectorCache, samples: Sequence[Readable], progress: Progress
    ) -> Vectors:
        """Return the samples' rows in one of this embedder's caches, and read those it lacks."""
        keys = np.concatenate([sample.keys for sample in samples])
        while len(found := cache.find(keys)) < len(keys):
            for _ in self.fill(cache, samples, progress):
                pass
        return np.array([found[place] for place in range(len(keys))])

    def fill(
        self, cache: VectorCache, samples: Sequence[Readable], progress: Progress
    ) -> Iterator[int]:
        """Read the uses that a cache lacks, and yield now and then how many samples are ready."""
        ends = np.cumsum([len(sample) for sample in samples], dtype=int)
        keys = np.concatenate([np.empty(0, np.uint64), *(sample.keys for sample in samples)])
        absent = ~cache.has(keys)
        if absent.any():
            missing = np.append(np.flatnonzero(absent), len(keys))
            yield int(np.searchsorted(ends, missing[0], side="right"))
            passages = [
                passage
                for sample, is_absent in zip(samples, np.split(absent, ends[:-1]), strict=True)
                for passage in sample[is_absent].passages()
            ]
            make_room()
            also = [self._head.layers] if self._head else []
            for done in Encoder(self.recipe, progress, also).stream(passages, progress):
                self._store(keys[missing[done.rows]], done.vectors)
                count_kept(len(done.rows))
                yield int(np.searchsorted(ends, missing[done.leading], side="right"))
        yield len(samples)

    def _store(self, keys: NDArray[np.uint64], pooled: dict[str, Vectors]) -> None:
        """Cache classes and lens vectors always, as they are small, and whole ones if asked for."""
        if self._head and self.class_cache:
            self.class_cache.put(keys, self._head.classify(pooled[self._head.layers]))
        if self.lens and self.recipe.lens == TOPICS:
            self._cache.put(keys, self.lens.project(pooled[self.recipe.layers]))
        for layers in pooled.keys() & {self.recipe.layers, *POOLINGS}:
            if self.lens is None:
                VectorCache(self._key(layers, None)).put(keys, pooled[layers])
            if lens := find_lens(self.recipe.model, layers):
                VectorCache(self._key(layers, lens)).put(keys, lens.project(pooled[layers]))

    def _key(self, layers: str, lens: Lens | None) -> str:
        recipe = replace(self.recipe, layers=layers, lens="")
        return cache_key("vectors", self._network, asdict(recipe), lens)
