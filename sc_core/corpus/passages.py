"""Passages that are in no corpus, such as definitions, in a form that the model's caches take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage
from sc_core.corpus.index import hash_texts
from sc_core.corpus.uses import Uses


@dataclass(frozen=True, eq=False)
class LoosePassages:
    items: Sequence[Passage]

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, marks: NDArray[np.bool_]) -> "LoosePassages":
        return LoosePassages(list(compress(self.items, marks)))

    @cached_property
    def keys(self) -> NDArray[np.uint64]:
        return hash_texts(f"{start}:{end}:{text}" for text, start, end in self.items)

    def passages(self) -> list[Passage]:
        return list(self.items)


# Whatever the model can be asked to read.
Readable = Uses | LoosePassages
