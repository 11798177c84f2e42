"""From a word's history to the record of its change."""

from functools import cached_property

import numpy as np

from sc_core.corpus.classes import WordClass
from sc_core.corpus.query import Query
from sc_core.embed.near_words import Meaning, NearWords
from sc_core.measure import shift
from sc_core.measure.dating import CAME_AND_WENT, Change, best_cut, changes, dated
from sc_core.measure.gaussian import Floats
from sc_core.measure.significance import LEVEL
from sc_core.methods.records import Record
from sc_core.ranking.when.histories import Histories, History
from sc_core.runtime.memory import Memo
from sc_core.runtime.progress import Progress

_PANEL_WORDS, _PANEL_USES = 60, 48
_NAMING_WORDS, _EXAMPLES = 2, 3
_FEWEST_IN_A_SPAN = 2


class Dater:
    def __init__(self, histories: Histories, progress: Progress) -> None:
        self._histories, self._study, self._progress = histories, histories.study, progress
        self._calendar, self._memo = histories.calendar, Memo()

    def record(self, word: str, by_class: list[History]) -> Record:
        """Date the change in the class in which it is surest."""
        least = 2 * min(self._study.settings.min_uses, self._study.settings.max_uses)
        by_class = [h for h in by_class if len(h.uses) >= least and np.ptp(h.times)]
        if not by_class:
            return {"note": f"No word class has {least} plain uses, of more than one date."}
        rng = self._study.sampler.rng(word)
        tests = [best_cut(history.documents, rng) for history in by_class]
        (cut, p_value), history = min(zip(tests, by_class, strict=True), key=lambda t: t[0][1])
        found = changes(history.documents, cut, rng)
        scores = [self._score(history, change) for change in found]
        # A second change must be large enough to be called one by itself.
        if len(found) > 1 and any(score < threshold for score, threshold in scores):
            found = [dated(history.documents)]
            scores = [self._score(history, found[0])]
        main = 0 if found[0].shape == CAME_AND_WENT else scores.index(max(scores))
        change, (score, threshold) = found.pop(main), scores[main]
        p_value = min(1, p_value * len(by_class))
        return {
            "pos": "" if history.word_class is None else WordClass(history.word_class).name,
            "times": change[:3],
            "second": found[0][:3] if found else None,
            **{"shape": change.shape, "score": score, "threshold": threshold, "p_value": p_value},
            "sampled": len(history.uses),
            **self._told(word, history, change, is_named=p_value < LEVEL),
        }

    def _score(self, history: History, change: Change) -> tuple[float, float]:
        """Return a change's size, and the size from which it is called Changed."""
        usual = self._typical(int(self._calendar.span_of(change.time)))
        evidence = history.evidence(change.start, change.time, change.end)
        size = shift.score(shift.observed_parts(evidence), usual.share).item() if evidence else 0
        return size, usual.threshold

    def _typical(self, span: int) -> shift.Typical:
        """Measure what ordinary words do around a span, as they do where the genre changes."""
        first, last = self._calendar.limits
        time = self._calendar.starts[max(span, 1) if len(self._calendar.starts) > 1 else 0]
        sides = (history.evidence(first, time, last) for history in self.panel)
        here = self._memo.get(span, lambda: shift.typical(list(filter(None, sides))))
        return max(here, self._typical_at_best, key=lambda each: each.score)

    @cached_property
    def _typical_at_best(self) -> shift.Typical:
        """Cut each ordinary word where it differs most, since the best of many cuts flatters."""
        found = ((each, dated(each.documents)) for each in self.panel if np.ptp(each.times))
        sides = (each.evidence(change.start, change.time, change.end) for each, change in found)
        return shift.typical(list(filter(None, sides)))

    @cached_property
    def panel(self) -> list[History]:
        words = [sample.word for sample in self._study.sampler.panel[:_PANEL_WORDS]]
        samples = [self._histories.sample(word, _PANEL_USES) for word in words]
        self._histories.read(samples, self._progress)
        found = (
            self._histories.of(*each, self._progress) for each in zip(words, samples, strict=True)
        )
        return [history for by_class in found for history in by_class[:1]]

    @cached_property
    def _near_words(self) -> NearWords:
        study = self._study
        return NearWords(self._histories.eras, study.space, study.tagger, self._progress)

    def _told(self, word: str, history: History, change: Change, is_named: bool) -> Record:
        """Say from what to what the word went, with telling uses and its course through time."""
        times, vectors = history.times, history.vectors
        after = (times >= change.time) & (times <= change.end)
        before = (times < change.time) & (times >= change.start)
        old, new = vectors[before].mean(axis=0), vectors[after].mean(axis=0)
        gone = (vectors - old) @ (new - old) / max(float((new - old) @ (new - old)), 1e-12)
        record: Record = {"course": self._course(times, gone), "examples": []}
        lemmas = [spelling.lemma for spelling in Query.of(word).spellings]
        for name, side, lead in (("was", before, -gone), ("now", after, gone)):
            # The half of a side's uses that is least like the other side.
            rows = np.flatnonzero(side & (lead >= np.median(lead[side])))
            typical = rows[np.argsort(-vectors[rows] @ vectors[rows].mean(axis=0))[:_EXAMPLES]]
            record["examples"].append(history.uses.spans[typical].tolist())
            if is_named:
                documents, eras = history.uses.document_numbers[rows], self._histories.eras
                inside = [n for n, era in enumerate(eras) if era.documents[documents].any()]
                meaning = Meaning(vectors[rows], history.word_class, inside)
                record[name] = ", ".join(self._near_words.of(meaning, lemmas, _NAMING_WORDS))
        return record

    def _course(self, times: Floats, gone: Floats) -> list[float | None]:
        """Place each span's uses between the old mean, at 0, and the new one, at 1."""
        spans = self._calendar.span_of(times)
        inside = (gone[spans == number] for number in range(len(self._calendar.starts)))
        return [round(float(g.mean()), 1) if len(g) >= _FEWEST_IN_A_SPAN else None for g in inside]
