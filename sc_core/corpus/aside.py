"""Sorting a word's uses into plain ones, by word class, and those that are set aside."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.classes import CONTENT, Classes, WordClass
from sc_core.corpus.language import capitalises_nouns
from sc_core.corpus.period import Period
from sc_core.corpus.phrase_choices import PhraseChoices, inside_phrase
from sc_core.corpus.phrases import Frame, fixed_frames, frames
from sc_core.corpus.spelled_classes import corrected, is_participle, whole_name
from sc_core.corpus.surroundings import Surroundings, surroundings
from sc_core.corpus.uses import Uses

NAME, PHRASE, MISPRINT = "name", "phrase", "misprint"
# An adjective such as mounted is listed under its verb, but has a meaning of its own.
PARTICIPLE = "participle"

_NEARLY_ALWAYS = 0.85


@dataclass(frozen=True)
class SortedUses:
    """A word's sampled uses in one period. Each array has an entry for each use."""

    uses: Uses
    # A name counts as PROPN whatever it was tagged as, and nothing else does.
    classes: Classes
    # Why the use is set aside, and what it is part of or stands for. Both are empty if it is plain.
    reasons: NDArray[np.object_]
    labels: NDArray[np.object_]

    def plain(self, word_class: int) -> NDArray[np.intp]:
        """Number the uses that a score within this class rests on."""
        is_plain = (self.reasons == "") | (word_class not in CONTENT)
        return np.flatnonzero((self.classes == word_class) & is_plain)


def main_class(by_period: Sequence[SortedUses]) -> WordClass:
    return WordClass(int(np.bincount(np.concatenate([e.classes for e in by_period])).argmax()))


class Sorter:
    """Learns one word's fixed phrases from its sample, and then sorts any of its uses."""

    def __init__(
        self,
        periods: Sequence[Period],
        samples: Sequence[tuple[Uses, Classes, int]],
        choices: PhraseChoices,
    ) -> None:
        """`samples` has each period's sampled uses, their classes and the word's count there."""
        self._choices, self._frames = choices, set[Frame]()
        seen = []
        for period, (uses, tagged, count) in zip(periods, samples, strict=True):
            around = surroundings(uses)
            classes = corrected(period, around, tagged)
            self._frames |= fixed_frames(period, around, classes, count)
            seen.append((period, uses, around, classes))
        # A phrase goes by its commonest wording, so that cell phones is not a second one.
        wordings = Counter(
            (frame, _wording(period, use, bool(frame.left), bool(frame.right)))
            for period, _, around, classes in seen
            for use, word_class in zip(around, classes.tolist(), strict=True)
            if self._frames and (frame := self._frame(period, use, word_class))
        )
        self._labels = dict(pair for pair, _ in reversed(wordings.most_common()))
        self.sorted = [self._sort(*each) for each in seen]
        # Where phrases are simply how a word is used in every period, they are its plain uses.
        shares = [np.mean(each.reasons == PHRASE) for each in self.sorted if len(each.uses)]
        if self._frames and min(shares) >= _NEARLY_ALWAYS:
            self._frames = set()
            self.sorted = [self._sort(*each) for each in seen]

    def sort(self, period: Period, uses: Uses, tagged: Classes) -> SortedUses:
        around = surroundings(uses)
        return self._sort(period, uses, around, corrected(period, around, tagged))

    def _sort(
        self, period: Period, uses: Uses, around: list[Surroundings], classes: Classes
    ) -> SortedUses:
        found = [self._reason(period, *each) for each in zip(around, classes.tolist(), strict=True)]
        reasons, labels = np.array(found, object).reshape(-1, 2).T
        for phrase in self._choices.bring_back:
            inside = inside_phrase(uses, phrase) | (labels == phrase)
            reasons[inside] = labels[inside] = ""
            classes = np.where(inside & (classes == WordClass.PROPN), WordClass.NOUN, classes)
        for phrase in self._choices.set_aside:
            inside = inside_phrase(uses, phrase) & (reasons != NAME)
            reasons[inside], labels[inside] = PHRASE, phrase
        return SortedUses(uses, classes, reasons, labels)

    def _reason(self, period: Period, use: Surroundings, word_class: int) -> tuple[str, str]:
        if word_class == WordClass.PROPN:
            return NAME, whole_name(use, period)
        if word_class == WordClass.ADJ and is_participle(period, use):
            return PARTICIPLE, use.form.lower()
        if use.left.is_hyphenated or use.right.is_hyphenated:
            return PHRASE, _wording(period, use, use.left.is_hyphenated, use.right.is_hyphenated)
        frame = self._frame(period, use, word_class) if self._frames else None
        return (PHRASE, self._labels[frame]) if frame in self._labels else ("", "")

    def _frame(self, period: Period, use: Surroundings, word_class: int) -> Frame | None:
        return next((f for f in frames(period, use, word_class) if f in self._frames), None)


def _wording(period: Period, use: Surroundings, left: bool, right: bool) -> str:
    text = use.with_sides(left, right)
    return text if capitalises_nouns(period.corpus.language) else text.lower()
