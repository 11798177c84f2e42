"""What stands on each side of a use."""

from typing import NamedTuple

import numpy as np

from sc_core.corpus.document import Passage
from sc_core.corpus.uses import Uses

NO_WORD = -1


class Side(NamedTuple):
    # The neighbouring word's type, or `NO_WORD` at the edge of the sentence.
    type: int
    # What parts it from the use, and where its far end is in the sentence.
    gap: str
    reach: int

    @property
    def adjacent(self) -> int:
        """Return the neighbour's type if nothing but space parts it from the use."""
        return NO_WORD if self.gap.strip() else self.type

    @property
    def is_hyphenated(self) -> bool:
        return self.type != NO_WORD and self.gap in ("-", "‐", "‑")


class Surroundings(NamedTuple):
    passage: Passage
    type: int
    left: Side
    right: Side

    @property
    def form(self) -> str:
        return self.passage.parts()[1]

    def with_sides(self, left: bool, right: bool) -> str:
        """Quote the use together with one of its neighbours, or with both."""
        text, start, end = self.passage
        return text[self.left.reach if left else start : self.right.reach if right else end]


def surroundings(uses: Uses) -> list[Surroundings]:
    corpus, sentences = uses.corpus, uses.spans[:, 0]
    last = corpus.positions_at(sentences, uses.spans[:, 2] - 1)
    sides = []
    for places in (uses.positions - 1, last + 1):
        exists = (places >= corpus.token_edges[sentences]) & (
            places < corpus.token_edges[sentences + 1]
        )
        places = np.where(exists, places, 0)
        types = np.where(exists, corpus.token_type[places], NO_WORD)
        sides.append(np.column_stack([types, corpus.spans(places)[:, 1:]]).tolist())
    return [
        Surroundings(
            passage,
            own,
            Side(left, passage.text[left_end : passage.start], left_start),
            Side(right, passage.text[passage.end : right_start], right_end),
        )
        for passage, own, (left, left_start, left_end), (right, right_start, right_end) in zip(
            uses.passages(), uses.types.tolist(), *sides, strict=True
        )
    ]
