"""The space in which uses are compared. Only this stage knows whether it has a sense lens."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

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


class SenseSpace(ABC):
    """The vectors of uses, centred on what is ordinary in a study's periods.

    The model reads whichever uses the cache lacks, and reports that to `progress`.
    """

    # Whether `gaussian_vectors` have few enough dimensions to invert a covariance.
    is_compact: bool
    credits: tuple[str, ...] = ()

    def __init__(self, source: VectorSource, sampler: Sampler) -> None:
        self.source, self._sampler = source, sampler
        self.key = cache_key("sense space", source, sampler)
        self._moments: tuple[Vectors, Vectors] | None = None

    @abstractmethod
    def vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        """Return the samples' vectors at unit length, weighted to tell senses apart."""

    @abstractmethod
    def gaussian_vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        """Return the samples' vectors as a Gaussian is fitted to them."""

    @abstractmethod
    def unweighted(self, vectors: Floats) -> Floats:
        """Take the weights of `vectors` off again."""

    @abstractmethod
    def sense_distance(self, coarseness: float) -> float:
        """Return the mean cosine distance at which two groups of uses are two senses.

        The usual distances, at a coarseness of 1, were chosen on SemCor; see docs/accuracy.md.
        """

    def _centred(self, samples: Sequence[Uses], progress: Progress) -> tuple[Vectors, Vectors]:
        """Return vectors less the mean of ordinary uses, and the standard deviation of those."""
        vectors = self.source.vectors(*samples, progress=progress)
        if self._moments is None:
            ordinary = self.source.vectors(*self._sampler.background(), progress=progress)
            self._moments = ordinary.mean(axis=0), ordinary.std(axis=0) + 1e-6
        return vectors - self._moments[0], self._moments[1]


class LensSpace(SenseSpace):
    is_compact = True
    credits = ("The sense lens is fitted to SemCor (Princeton University).",)

    def vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        return unit_length(self._centred(samples, progress)[0] * self._weights)

    def gaussian_vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        return self._centred(samples, progress)[0][:, :_COMPACT_DIRECTIONS]

    def unweighted(self, vectors: Floats) -> Floats:
        return unit_length(vectors / self._weights)

    def sense_distance(self, coarseness: float) -> float:
        return 0.45 * coarseness

    @property
    def _weights(self) -> Floats:
        assert self.source.weights is not None
        return self.source.weights


class PlainSpace(SenseSpace):
    is_compact = False

    def vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        centred, spread = self._centred(samples, progress)
        return unit_length(centred * (1 / spread))

    def gaussian_vectors(self, samples: Sequence[Uses], progress: Progress = silent) -> Floats:
        return self.source.vectors(*samples, progress=progress)

    def unweighted(self, vectors: Floats) -> Floats:
        return vectors

    def sense_distance(self, coarseness: float) -> float:
        # Here all distances are large, and a multiple would soon pass 1.
        return float(0.7 ** (1 / coarseness))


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
        source = ByPeriod(
            members, partial(period_numbers, sampler.periods, adapted.shuffle), adapted.base
        )
    elif second_model not in ("", recipe.model):
        second = replace(recipe, model=second_model, layers=sense_layers(second_model))
        source = SideBySide([Embedder(recipe), Embedder(second)])
    else:
        source = Embedder(recipe)
    return (PlainSpace if source.weights is None else LensSpace)(source, sampler)
