"""Where a word's difference lies, if not in the meaning of its plain uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.aside import MISPRINT, NAME, PHRASE, SortedUses
from sc_core.corpus.classes import WordClass
from sc_core.corpus.sampling import Sample
from sc_core.measure.shift import Typical, measure_shift
from sc_core.methods.contrast import Contrast

MEANING, WORD_CLASS = "meaning", "word class"
KINDS = {
    MEANING: "its plain uses in one word class are compared, and nothing else stands out",
    WORD_CLASS: "it moved between word classes, as from noun to adjective",
    NAME: "it is part of a name more often in one period",
    PHRASE: "it stands in a compound or a fixed phrase more often in one period",
    MISPRINT: "many of one period's uses are a misprint of another word",
}
# A difference is worth listing if it moves this share of the uses, and is unlikely by chance.
_LEAST_MOVED = 0.25
_LEVEL = 0.01
# One or two phrases name a group that they make up this much of.
_MOSTLY = 0.7


class Difference(NamedTuple):
    kind: str = MEANING
    # In words, with its share of each period's uses.
    detail: str = ""
    # How far that share moved, from 0 to 1.
    moved: float = np.nan


class _Part(NamedTuple):
    """Some of a word's uses, marked in each of the two periods."""

    kind: str
    name: str
    marks: list[NDArray[np.bool_]]

    @property
    def shares(self) -> list[float]:
        return [float(marks.mean()) for marks in self.marks]

    @property
    def moved(self) -> float:
        return float(np.ptp(self.shares))


def difference(contrast: Contrast, sample: Sample, by_period: Sequence[SortedUses]) -> Difference:
    """Find the largest move between word classes, or into or out of the uses set aside."""
    # Misprints explain whatever else moved with them.
    part = max(_parts(by_period), key=lambda p: (p.kind == MISPRINT and p.moved > 0, p.moved))
    if part.moved < _LEAST_MOVED and part.kind != MISPRINT:
        return Difference()
    evidence = contrast.evidence(sample, np.eye(2)[np.concatenate(part.marks).astype(int)])
    p_value = measure_shift(evidence, Typical(), contrast.sampler.rng(sample.word)).p_value
    if p_value >= _LEVEL and (part.kind != MISPRINT or not part.moved):
        return Difference()
    return Difference(part.kind, "{} {:.0%} to {:.0%}".format(part.name, *part.shares), part.moved)


def _parts(by_period: Sequence[SortedUses]) -> Iterator[_Part]:
    for reason in (NAME, PHRASE, MISPRINT):
        counts = [Counter(each.labels[each.reasons == reason]) for each in by_period]
        for here, there in ((0, 1), (1, 0)):
            # What both periods have alike sets neither apart.
            scale = 2 * len(by_period[here].uses) / len(by_period[there].uses)
            own = Counter({k: n for k, n in counts[here].items() if n > scale * counts[there][k]})
            marks = [(e.reasons == reason) & np.isin(e.labels, list(own)) for e in by_period]
            total = _Part(reason, "", [each.reasons == reason for each in by_period])
            first = [(k, n) for k, n in own.most_common(2) if 3 * n >= max(own.values())]
            # Many one-off compounds differ from period to period whatever the word.
            if sum(n for _, n in first) >= _MOSTLY * own.total():
                yield _Part(reason, ", ".join(k for k, _ in first), marks)
            elif total.shares[here] > total.shares[there]:
                yield total._replace(name=f"{', '.join(k for k, _ in first)} and others")
    # A class that grew only through a phrase or a name has not grown.
    for word_class in WordClass:
        if word_class != WordClass.PROPN:
            part = _Part(WORD_CLASS, word_class.label, [e.classes == word_class for e in by_period])
            if _moved_among_plain(by_period, word_class) >= min(part.moved * 0.75, _LEAST_MOVED):
                yield part


def _moved_among_plain(by_period: Sequence[SortedUses], word_class: WordClass) -> float:
    plain = [each.classes[each.reasons == ""] for each in by_period]
    if min(map(len, plain)) == 0:
        return 0
    return float(np.ptp([np.mean(classes == word_class) for classes in plain]))
