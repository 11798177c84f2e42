"""The space in which uses are compared. Only this stage knows whether it has a sense lens."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from sc_core.corpus.passages import Readable
from sc_core.corpus.sampling import Sampler
from sc_core.corpus.units import period_numbers
from sc_core.corpus.uses import Uses
from sc_core.embed.backends.network import Vectors
from sc_core.embed.combined import ByPeriod, SideBySide
from sc_core.embed.embedder import Embedder, VectorSource
from sc_core.embed.models import sense_layers
from sc_core.embed.recipe import ModelTraits, Recipe
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent

# Few enough that a full covariance of a hundred uses is well estimated.
_COMPACT_DIRECTIONS = 24


class Ordinary(Protocol):
    """Supplies the uses whose mean vector is a space's centre."""

    @property
    def key(self) -> str: ...

    def background(self) -> list[Uses]: ...


class SenseSpace(ABC):
    """The vectors of uses, centred on what is ordinary in a study's periods.

    The model reads whichever uses the cache lacks, and reports that to `progress`.
    """

    # Whether `gaussian_vectors` have few enough dimensions to invert a covariance.
    is_compact: bool
    # The mean cosine distance from which two groups of uses are two components of a mixture.
    component_distance: float
    credits: tuple[str, ...] = ()

    def __init__(self, source: VectorSource, ordinary: Ordinary) -> None:
        self.source, self._ordinary = source, ordinary
        self._ordinary_source = source
        self.key = cache_key("sense space", source, ordinary)
        self._moments: tuple[Vectors, Vectors] | None = None

    @abstractmethod
    def vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        """Return the samples' vectors at unit length, weighted to tell senses apart."""

    @abstractmethod
    def gaussian_vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        """Return the samples' vectors as a Gaussian is fitted to them."""

    @abstractmethod
    def evened(self, vectors: Floats) -> Floats:
        """Take most of the weights off `vectors`: words differ in more ways than one's senses."""

    @abstractmethod
    def one_sense_likeness(self, coarseness: float) -> float:
        """Return the cosine above which two groups' centres are one sense."""

    def read_by(self, source: VectorSource) -> "SenseSpace":
        """Return this space, with its centre, for uses that the same model reads in another way."""
        twin = copy.copy(self)
        twin.source, twin.key = source, cache_key("sense space", source, self)
        return twin

    def _centred(self, samples: Sequence[Readable], progress: Progress) -> tuple[Vectors, Vectors]:
        """Return vectors less the mean of ordinary uses, and the standard deviation of those."""
        vectors = self.source.vectors(*samples, progress=progress)
        if self._moments is None:
            ordinary = self._ordinary_source.vectors(
                *self._ordinary.background(), progress=progress
            )
            self._moments = ordinary.mean(axis=0), ordinary.std(axis=0) + 1e-6
        return vectors - self._moments[0], self._moments[1]


class LensSpace(SenseSpace):
    is_compact = True
    component_distance = 0.225
    credits = ("The sense lens is fitted to SemCor (Princeton University).",)

    def vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        return unit_length(self._centred(samples, progress)[0] * self._weights)

    def gaussian_vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        return self._centred(samples, progress)[0][:, :_COMPACT_DIRECTIONS]

    def evened(self, vectors: Floats) -> Floats:
        return unit_length(vectors / self._weights**0.75)

    def one_sense_likeness(self, coarseness: float) -> float:
        return 1 - 0.21 * coarseness

    @property
    def _weights(self) -> Floats:
        assert self.source.weights is not None
        return self.source.weights


class PlainSpace(SenseSpace):
    is_compact = False
    component_distance = 0.49

    def vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        centred, spread = self._centred(samples, progress)
        return unit_length(centred * (1 / spread))

    def gaussian_vectors(self, samples: Sequence[Readable], progress: Progress = silent) -> Floats:
        return self.source.vectors(*samples, progress=progress)

    def evened(self, vectors: Floats) -> Floats:
        return unit_length(vectors)

    def one_sense_likeness(self, coarseness: float) -> float:
        return 1 - 0.38 * coarseness


def open_space(
    recipe: Recipe, traits: ModelTraits, sampler: Sampler, second_model: str = ""
) -> SenseSpace:
    """Set up the space of a recipe, which a second model may add its vectors to."""
    source: VectorSource
    if adapted := traits.adapted:
        if not adapted.fits(sampler.periods):
            raise UserError(
                f"The model {recipe.model} was adapted to {' against '.join(adapted.names)}; "
                "compare those, or choose another model."
            )
        members = [Embedder(replace(recipe, model=folder)) for folder in adapted.period_folders]
        source = ByPeriod(members, partial(period_numbers, sampler.periods, adapted.shuffle))
    elif second_model not in ("", recipe.model):
        second = replace(recipe, model=second_model, layers=sense_layers(second_model))
        source = SideBySide([Embedder(recipe), Embedder(second)])
    else:
        source = Embedder(recipe)
    return space_of(source, sampler)


def space_of(source: VectorSource, ordinary: Ordinary) -> SenseSpace:
    return (PlainSpace if source.weights is None else LensSpace)(source, ordinary)
