"""The linguist's corrections. They name uses by their keys, so they outlast a model or a sample."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.senses.clusters import Labels, centres, nearest

EXCLUDED = -1
ENOUGH_ANSWERS = 20
Keys = NDArray[np.uint64]


@dataclass(frozen=True)
class EditedSense:
    """A sense that the linguist has touched. The name may be empty."""

    # These are fixed in it or, once the senses are taught, only where it started from.
    uses: frozenset[int]
    name: str = ""
    note: str = ""
    definition: str = ""
    # Each has the word between asterisks.
    examples: tuple[str, ...] = ()
    # The uses that the linguist put here themselves.
    answers: frozenset[int] = frozenset()
    # Stays the same through all edits. It is 0 until the senses are taught.
    id: int = 0


@dataclass(frozen=True)
class Edits:
    senses: tuple[EditedSense, ...] = ()
    excluded: frozenset[int] = frozenset()
    # Every use that was on show during an edit, touched or not.
    seen: frozenset[int] = frozenset()
    note: str = ""
    # The uses whose sense the linguist could not tell.
    unsure: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        senses = [list(vars(sense).values()) for sense in self.senses]
        return cache_key("edits", senses, self.excluded, self.seen, self.note, self.unsure)

    @property
    def keys(self) -> frozenset[int]:
        """Return every use that the edits name."""
        of_senses = (sense.uses | sense.answers for sense in self.senses)
        return self.excluded.union(self.seen, self.unsure, *of_senses)

    def with_keys(self, moved: Mapping[int, int]) -> "Edits":
        """Give some of the uses new keys."""

        def renamed(keys: frozenset[int]) -> frozenset[int]:
            return frozenset(moved.get(key, key) for key in keys)

        senses = (replace(s, uses=renamed(s.uses), answers=renamed(s.answers)) for s in self.senses)
        excluded, seen, unsure = map(renamed, (self.excluded, self.seen, self.unsure))
        return Edits(tuple(senses), excluded, seen, self.note, unsure)

    @property
    def is_taught(self) -> bool:
        """Tell whether the linguist's answers or own senses have taken the place of clustering."""
        return any(sense.id for sense in self.senses)

    @property
    def answered(self) -> frozenset[int]:
        return frozenset().union(*(sense.answers for sense in self.senses))

    @property
    def answer_count(self) -> int:
        return len(self.answered | self.unsure)

    @property
    def is_checked(self) -> bool:
        return self.is_taught and self.answer_count >= ENOUGH_ANSWERS

    @property
    def next_id(self) -> int:
        return 1 + max((sense.id for sense in self.senses), default=0)

    def taught(self) -> "Edits":
        """Give every sense an `id`."""
        ids = count(self.next_id)
        return replace(self, senses=tuple(replace(s, id=s.id or next(ids)) for s in self.senses))

    def answering(self, keys: Collection[int], sense: EditedSense | None) -> "Edits":
        """Put uses into a taught sense, which may be new, or with None call them unclear."""
        senses = [replace(each, answers=each.answers.difference(keys)) for each in self.senses]
        edits = replace(self, senses=tuple(senses), excluded=self.excluded.difference(keys))
        if sense is None:
            return replace(edits, unsure=self.unsure.union(keys))
        sense = next((each for each in senses if each.id == sense.id), sense)
        edits = replace(edits, unsure=self.unsure.difference(keys))
        return edits.fixing(replace(sense, answers=sense.answers.union(keys)), seen=keys)

    def fixing(self, *senses: EditedSense, seen: Iterable[int]) -> "Edits":
        """Add these senses. A taught one takes the place of the one with its `id`.

        Otherwise their uses leave any other sense, and an emptied sense goes.
        """
        edits = replace(self, seen=self.seen.union(seen))
        if self.is_taught or any(sense.id for sense in senses):
            by_id = {sense.id: sense for sense in (*self.senses, *senses)}
            return replace(edits, senses=tuple(by_id.values())).taught()
        taken = frozenset().union(*(sense.uses for sense in senses))
        others = (replace(s, uses=s.uses - taken, answers=s.answers - taken) for s in self.senses)
        return replace(edits, senses=tuple(sense for sense in (*others, *senses) if sense.uses))

    def successor(self, shown: EditedSense) -> EditedSense:
        """Find what a sense that was shown under other edits has become under these."""
        if shown.id:
            same = (sense for sense in self.senses if sense.id == shown.id)
            if sense := next(same, None):
                return sense
            raise UserError("That sense was removed in another tab; look again, then repeat.")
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
