"""A word's uses as arrays, with the independent units that chance is reckoned in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats


class Evidence(NamedTuple):
    # Both periods' uses, shape (uses, dimensions).
    vectors: Floats
    # Each use's unit, usually its document, numbered from 0; shape (uses,).
    unit: NDArray[np.intp]
    # Whether each unit is in the second period, shape (units,).
    later: NDArray[np.bool_]

    @classmethod
    def of(
        cls, a: Floats, b: Floats, units_a: NDArray[np.integer], units_b: NDArray[np.integer]
    ) -> "Evidence":
        first, second = (_numbered_as_met(units) for units in (units_a, units_b))
        count = first.max() + 1
        later = np.arange(count + second.max() + 1) >= count
        return cls(np.concatenate([a, b]), np.concatenate([first, second + count]), later)

    def by_period(self) -> tuple[Floats, Floats]:
        later = self.later[self.unit]
        return self.vectors[~later], self.vectors[later]

    def unit_sums(self, values: Floats) -> Floats:
        """Sum values that have a row for each use into a row for each unit."""
        sums = np.zeros((len(self.later), values.shape[1]))
        np.add.at(sums, self.unit, values)
        return sums

    def shuffled(self, rng: np.random.Generator) -> "Evidence":
        """Return the same units, shuffled between the periods."""
        return self._replace(later=rng.permutation(self.later))


def _numbered_as_met(units: NDArray[np.integer]) -> NDArray[np.intp]:
    """Number units as they are met, so that results do not depend on the order of files."""
    _, first_met, numbers = np.unique(units, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_met))[numbers]
