"""The linguist's corrections. They name uses by their keys, so they outlast a model or a sample."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.runtime.keys import cache_key
from sc_core.senses.clusters import Labels, centres, nearest

EXCLUDED = -1
Keys = NDArray[np.uint64]


@dataclass(frozen=True)
class EditedSense:
    """A sense that the linguist has touched, and so fixed. The name may be empty."""

    uses: frozenset[int]
    name: str = ""
    note: str = ""


@dataclass(frozen=True)
class Edits:
    senses: tuple[EditedSense, ...] = ()
    excluded: frozenset[int] = frozenset()
    # Every use that was on show during an edit, touched or not.
    seen: frozenset[int] = frozenset()
    note: str = ""

    @property
    def key(self) -> str:
        senses = [(sense.uses, sense.name, sense.note) for sense in self.senses]
        return cache_key("edits", senses, self.excluded, self.seen, self.note)

    def fixing(self, *senses: EditedSense, seen: Iterable[int]) -> "Edits":
        """Add these senses, whose uses leave any other sense. An emptied sense goes."""
        taken = frozenset().union(*(sense.uses for sense in senses))
        others = (replace(sense, uses=sense.uses - taken) for sense in self.senses)
        return replace(
            self,
            senses=tuple(sense for sense in (*others, *senses) if sense.uses),
            seen=self.seen.union(seen),
        )

    def successor(self, shown: EditedSense) -> EditedSense:
        """Find what a sense that was shown under other edits has become under these."""
        fixed = max(self.senses, key=lambda sense: len(sense.uses & shown.uses), default=None)
        free = shown.uses.difference(self.excluded, *(sense.uses for sense in self.senses))
        if fixed is None or fixed.uses.isdisjoint(shown.uses):
            return EditedSense(free or shown.uses)
        return replace(fixed, uses=fixed.uses | free)

    def labels(self, keys: Keys, vectors: Floats, clusters: Labels) -> Labels:
        """Give each use its place in `senses`; beyond those, its cluster; or `EXCLUDED`.

        A new use follows the known uses of its cluster that it is most like. Where most of those
        are in the linguist's senses, the whole cluster is.
        """
        labels = clusters + len(self.senses)
        for number, sense in enumerate(self.senses):
            labels[among(keys, sense.uses)] = number
        excluded = among(keys, self.excluded)
        fixed = (labels < len(self.senses)) & ~excluded
        known = fixed | among(keys, self.seen) & ~excluded
        for cluster in np.unique(clusters[fixed]):
            in_cluster = clusters == cluster
            models = in_cluster & (fixed if fixed[in_cluster & known].mean() >= 0.5 else known)
            numbers, places = np.unique(labels[models], return_inverse=True)
            choices = centres(vectors[models], places)
            labels[in_cluster & ~models] = numbers[nearest(vectors[in_cluster & ~models], choices)]
        return np.where(excluded, EXCLUDED, labels)


def among(keys: Keys, chosen: Collection[int]) -> NDArray[np.bool_]:
    """Mark the keys that are among the chosen ones."""
    return np.isin(keys, np.fromiter(chosen, np.uint64, len(chosen)))
