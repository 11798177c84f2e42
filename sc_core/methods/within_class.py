"""Scoring a word on the plain uses of one word class: the one in which it changed most."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sc_core.corpus.aside import SortedUses, main_class
from sc_core.corpus.classes import CONTENT, WordClass
from sc_core.corpus.sampling import Sample
from sc_core.corpus.uses import Uses
from sc_core.methods.contrast import Contrast
from sc_core.methods.kinds import difference
from sc_core.methods.misprints import without_misprints
from sc_core.methods.records import Record
from sc_core.runtime.progress import Progress

# A class is compared if it has this many plain uses in each period; if none has, fewer will do.
_ENOUGH_USES = 10
# Below this share of a period's uses, a class may be mostly the tagger's mistakes.
_LEAST_SHARE, _LEAST_SHARE_WITHOUT_TREEBANK = 0.05, 0.15
# A class that matters is sampled further, until it has this many uses, or the sample has tripled.
_WANTED_USES = 25
_MOST_GROWTH = 3
# With this share in one closed class or in names, a word is no content word.
_NEARLY_ALL = 0.75


class WithinClass:
    """One word's scoring. `measure` scores any sample of its uses, as a method does."""

    def __init__(
        self,
        contrast: Contrast,
        sample: Sample,
        measure: Callable[[Sample], Record],
        progress: Progress,
    ) -> None:
        self._contrast, self._sample, self._measure = contrast, sample, measure
        self._progress = progress
        self._sorter = contrast.sorter(sample, progress)
        self.by_period = self._sorter.sorted
        self._score()

    def more_to_read(self) -> list[Uses]:
        """List for each period the further uses that would make the score surer."""
        sampler, more = self._contrast.sampler, []
        for number, size in enumerate(self._sizes_wanted()):
            uses = self._sample.uses[number]
            larger = (
                sampler.draw(sampler.periods[number], self._sample.word, size).uses
                if size
                else uses
            )
            more.append(larger[~np.isin(larger.keys, uses.keys)])
        return more

    def add(self, more: Sequence[Uses]) -> None:
        """Score again, with the uses that `more_to_read` gave."""
        sampler = self._contrast.sampler
        every = [
            Uses(uses.corpus, np.vstack([uses.spans, extra.spans]))
            for uses, extra in zip(self._sample.uses, more, strict=True)
        ]
        self.by_period = [
            self._sorter.sort(period, uses, sampler.tagger.classes(uses, self._progress))
            for period, uses in zip(sampler.periods, every, strict=True)
        ]
        self._score()

    def check_for_misprints(self) -> None:
        """Score again if a change of meaning, or of main class, turns out to be one of print."""
        before, main = self.by_period, [main_class([each]) for each in self.by_period]
        if self._contrast.shuffle is not None or not (self._is_promising or main[0] != main[1]):
            return
        word, model = self._sample.word, self._contrast.tagger.model
        self.by_period = [
            without_misprints(word, period, found, model, self._progress)
            for period, found in zip(self._contrast.periods, before, strict=True)
        ]
        if any(new is not old for new, old in zip(self.by_period, before, strict=True)):
            self._score()

    def record(self) -> Record:
        sample = replace(self._sample, uses=tuple(each.uses for each in self.by_period))
        kind, detail, moved = difference(self._contrast, sample, self.by_period)
        record = {"elsewhere": kind, "detail": detail, "moved": moved}
        record["is_content"] = is_content(self._sorter.sorted)
        if self._best is None:
            least = self._contrast.sampler.min_uses
            return record | {"note": f"No word class has {least} plain uses in each period."}
        best, tries = self._scores[self._best], len(self._scores)
        # Having picked the best of several classes makes a small p-value that much likelier.
        allowed = {name: min(1, best[name] * tries) for name in ("p_value", "least_p")}
        scored_a, scored_b = map(len, self._of_class(self._best).uses)
        counts = {"pos": self._best.name, "scored_a": scored_a, "scored_b": scored_b}
        return record | best | allowed | counts

    def _score(self) -> None:
        self._scores = {each: self._measure(self._of_class(each)) for each in self._classes()}
        # By the interval's lower end, so that a small class does not win by its noise.
        self._best = max(self._scores, key=lambda each: self._scores[each]["low"], default=None)

    def _classes(self) -> list[WordClass]:
        sampler = self._contrast.sampler
        if not is_content(self.by_period):
            candidates: Sequence[WordClass] = [main_class(self.by_period)]
        else:
            candidates = [each for each in CONTENT if self._is_no_mistake(each)]
        fewest = {c: min(len(each.plain(c)) for each in self.by_period) for c in candidates}
        least = min(sampler.min_uses, sampler.max_uses)
        enough = [each for each in fewest if fewest[each] >= max(least, _ENOUGH_USES)]
        return enough or [each for each in fewest if fewest[each] >= least]

    def _is_no_mistake(self, word_class: WordClass) -> bool:
        has_treebank = self._contrast.tagger.has_treebank
        least = _LEAST_SHARE if has_treebank else _LEAST_SHARE_WITHOUT_TREEBANK
        return all(np.mean(each.classes == word_class) >= least for each in self.by_period)

    def _of_class(self, word_class: WordClass) -> Sample:
        most = self._contrast.sampler.max_uses
        plain = (each.uses[each.plain(word_class)[:most]] for each in self.by_period)
        return replace(self._sample, uses=tuple(plain))

    @property
    def _is_promising(self) -> bool:
        best = self._scores[self._best] if self._best is not None else None
        return bool(best and best["score"] >= best["threshold"])

    def _sizes_wanted(self) -> list[int]:
        """Sample further for a change that was found, and for a main class too scarce to score."""
        classes = [self._best] if self._best is not None and self._is_promising else []
        classes += [
            each
            for each in CONTENT
            if each not in self._scores
            and self._is_no_mistake(each)
            and max(np.mean(found.classes == each) for found in self.by_period) >= 0.5
        ]
        most = self._contrast.sampler.max_uses
        wanted, sizes = min(_WANTED_USES, most // 2), []
        for found in self.by_period:
            counts = [len(found.plain(each)) for each in classes]
            scarce = [
                count
                for count in counts
                if _ENOUGH_USES <= _MOST_GROWTH * count < _MOST_GROWTH * wanted
            ]
            size = min(_MOST_GROWTH * most, most * wanted // min(scarce)) if scarce else 0
            sizes.append(size if len(found.uses) == most else 0)
        return sizes


def is_content(by_period: Sequence[SortedUses]) -> bool:
    """Tell a content word from a name, a numeral or a function word."""
    is_closed = any(np.mean(each.classes >= WordClass.NUM) >= _NEARLY_ALL for each in by_period)
    shares = (np.isin(each.classes, CONTENT).mean() for each in by_period)
    return not is_closed and any(share > 1 - _NEARLY_ALL for share in shares)
