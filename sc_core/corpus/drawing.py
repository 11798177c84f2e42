"""Counting and sampling a word's uses in a period, with a tagger to settle the doubtful ones."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.classes import Classes
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.search import Candidates
from sc_core.corpus.uses import Uses
from sc_core.runtime.progress import Progress, silent

# So many doubtful places are tagged for each use of a sample. Any more are counted in proportion.
_DOUBTS_A_USE = 5
_MOST_DOUBTS = 500


class Tagger(Protocol):
    key: str
    model: str
    # Whether the classes come in the pass that gives the study's vectors.
    is_free: bool
    # Whether it was fitted to the corpus's language.
    has_treebank: bool

    def prepare(self, samples: Sequence[Uses], progress: Progress = silent) -> None: ...

    def classes(self, uses: Uses, progress: Progress = silent) -> Classes: ...


class Drawn(NamedTuple):
    """A word's uses in a period: how many there are, and a sample of the distinct ones."""

    total: int
    distinct: int
    uses: Uses
    # Whether the counts rest on a sample of the doubtful places.
    is_estimate: bool


def confirmed(found: Candidates, tagger: Tagger, progress: Progress = silent) -> Uses:
    """Keep the places whose word class makes them uses of the word."""
    return found.uses[_are_uses(found, tagger, progress)]


def doubts(period: Period, word: Query, size: int, seed: int) -> Uses:
    """List the places that `draw` will tag."""
    found, _ = _within_reach(period.candidates(word), size, seed)
    return found.uses[found.is_doubtful]


def to_read(period: Period, word: Query, size: int, seed: int) -> Uses:
    """List all that `draw` will tag or sample, so that the model can read it in one pass."""
    found, _ = _within_reach(period.candidates(word), size, seed)
    sure = period.distinct(found.uses[~found.is_doubtful]).sample(size, seed)
    return Uses(period.corpus, np.vstack([sure.spans, found.uses.spans[found.is_doubtful]]))


def draw(
    period: Period, word: Query, size: int, seed: int, tagger: Tagger, progress: Progress = silent
) -> Drawn:
    """Count a word's uses, and draw a sample of them."""
    found, untagged = _within_reach(period.candidates(word), size, seed)
    are_uses = _are_uses(found, tagger, progress)
    more = round(untagged * are_uses[found.is_doubtful].mean()) if untagged else 0
    distinct = period.distinct(found.uses[are_uses])
    total = int(are_uses.sum())
    return Drawn(total + more, len(distinct) + more, distinct.sample(size, seed), bool(untagged))


def _within_reach(found: Candidates, size: int, seed: int) -> tuple[Candidates, int]:
    """Keep the sure places and the first of the doubtful ones, and count those left out."""
    doubtful, kept = np.flatnonzero(found.is_doubtful), ~found.is_doubtful
    tagged = max(size, min(_DOUBTS_A_USE * size, _MOST_DOUBTS))
    kept[doubtful[found.uses[doubtful].sampled_rows(tagged, seed)]] = True
    return found.where(kept), int((~kept).sum())


def _are_uses(found: Candidates, tagger: Tagger, progress: Progress) -> NDArray[np.bool_]:
    are_uses = ~found.is_doubtful
    if len(doubtful := np.flatnonzero(found.is_doubtful)):
        classes = tagger.classes(found.uses[doubtful], progress)
        are_uses[doubtful] = found.classes[doubtful] >> classes & 1
    return are_uses
