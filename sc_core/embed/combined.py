"""Several embedders that act as one."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.passages import Readable
from sc_core.corpus.uses import Uses
from sc_core.embed.backends.network import Vectors
from sc_core.embed.embedder import Embedder, VectorSource
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent


class SideBySide(VectorSource):
    """Several models' lens vectors, joined. Each model weighs about the same."""

    def __init__(self, members: Sequence[Embedder]) -> None:
        self._members = members
        self.models = [member.recipe.model for member in members]
        self.key = cache_key("joined vectors", "side by side", members)
        lens_weights = [member.weights for member in members if member.weights is not None]
        # Along a lens's direction, uses vary by about 1 within a sense and by its weight between.
        weights = np.concatenate([w / np.sqrt(w**2 @ (1 + w)) for w in lens_weights])
        self._best_first = np.argsort(-weights, kind="stable")
        self.weights = weights[self._best_first]

    def vectors(self, *samples: Readable, progress: Progress = silent) -> Vectors:
        parts = [member.vectors(*samples, progress=progress) for member in self._members]
        return np.hstack(parts)[:, self._best_first]

    def stream(self, samples: Sequence[Readable], progress: Progress = silent) -> Iterator[int]:
        for member in self._members[:-1]:
            member.prepare(samples, progress)
        return self._members[-1].stream(samples, progress)


class ByPeriod(VectorSource):
    """A time-adapted model: each use is read by the model of its own period."""

    def __init__(
        self,
        members: Sequence[Embedder],
        period_numbers: Callable[[Uses], NDArray[np.int64]],
    ) -> None:
        self._members, self._of_uses = members, period_numbers
        self.models = [member.recipe.model for member in members]
        self.key = cache_key("joined vectors", "by period", members)

    def vectors(self, *samples: Readable, progress: Progress = silent) -> Vectors:
        parts = [
            member.vectors(*self._in_period(period_number, samples), progress=progress)
            for period_number, member in enumerate(self._members)
        ]
        order = np.argsort(
            np.concatenate([self._period_numbers(uses) for uses in samples]), kind="stable"
        )
        return np.concatenate([part for part in parts if len(part)])[np.argsort(order)]

    def stream(self, samples: Sequence[Readable], progress: Progress = silent) -> Iterator[int]:
        self._members[0].prepare(self._in_period(0, samples), progress)
        return self._members[1].stream(self._in_period(1, samples), progress)

    def _period_numbers(self, sample: Readable) -> NDArray[np.int64]:
        """Text from no period is read as if from the first."""
        return self._of_uses(sample) if isinstance(sample, Uses) else np.zeros(len(sample), int)

    def _in_period(self, period_number: int, samples: Sequence[Readable]) -> list[Readable]:
        return [uses[self._period_numbers(uses) == period_number] for uses in samples]
