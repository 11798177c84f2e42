"""Methods that compare the vectors which a language model gives to a word's single uses."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sc_core.corpus.confounds import find_confounds
from sc_core.corpus.query import Query
from sc_core.corpus.sampling import PANEL_WORDS, Sample, Sampler, in_panel_order
from sc_core.corpus.vocabulary import possible_vocabulary
from sc_core.measure.evidence import Evidence
from sc_core.methods.contrast import Contrast, Parameters
from sc_core.methods.kinds import MEANING
from sc_core.methods.method import Method, OnPartial
from sc_core.methods.reading import FIRST_LOOK_USES, as_ready
from sc_core.methods.records import Record, RecordCache
from sc_core.methods.within_class import WithinClass, is_content
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd

# What a word's record holds besides its measures, unless it says otherwise.
_USUAL: Record = {
    **{"uses_a": 0, "uses_b": 0, "fewest": 0, "note": "", "flags": "", "final": True},
    **{"pos": "", "scored_a": 0, "scored_b": 0, "is_content": None},
    **{"elsewhere": MEANING, "detail": "", "moved": np.nan},
}


class ContextualMethod(Method):
    """A subclass needs a label, a help text and `measure`."""

    # The names of the numbers that `measure` returns.
    measures: tuple[str, ...] = ("score",)
    settings: tuple[str, ...] = (
        *("preset", "model", "layers", "lens", "precision", "subwords", "context", "max_uses"),
    )
    peers = ("shift", "sibling")
    reads_uses = True
    first_view = "cloud"
    shuffles_quickly = True

    @abstractmethod
    def measure(
        self, evidence: Evidence, contrast: Contrast, rng: np.random.Generator, progress: Progress
    ) -> Sequence[float]:
        """Compute a number for each of `measures`, from one word's uses in two periods."""

    def columns(self, parameters: Parameters) -> Mapping[str, str]:
        """Name the measure that fills each column of the scores."""
        return {name: name for name in self.measures}

    def cache(self, contrast: Contrast) -> RecordCache:
        """Open the cache that has a record for each word."""
        identity = (self.label, self.version, self.measures, self.sets_aside(contrast.parameters))
        inputs = (contrast.space, contrast.shuffle, contrast.parameters.draws)
        return RecordCache(cache_key("measures", identity, inputs))

    def vocabulary(self, sampler: Sampler, min_count: int) -> list[str]:
        return possible_vocabulary(sampler.periods, min_count)

    def in_vocabulary(
        self, contrast: Contrast, scores: "pd.DataFrame", progress: Progress
    ) -> "pd.DataFrame":
        scores = scores[scores["fewest"].ge(contrast.parameters.min_count) | ~scores["final"]]
        # Where scoring had no need of word classes, a few uses are tagged for this alone.
        unknown = scores.index[scores["is_content"].isna() & scores["final"]].tolist()
        samples = [contrast.sampler.sample(word).first(FIRST_LOOK_USES // 2) for word in unknown]
        contrast.tagger.prepare([uses for sample in samples for uses in sample.uses], progress)
        others = [s.word for s in samples if not is_content(contrast.sorter(s, progress).sorted)]
        return scores[scores["is_content"].ne(False)].drop(others)

    def score(
        self,
        contrast: Contrast,
        words: Sequence[str],
        progress: Progress,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        def scores(table: "pd.DataFrame") -> "pd.DataFrame":
            columns = self.columns(contrast.parameters).items()
            return table[list(_USUAL)].assign(**{name: table[each] for name, each in columns})

        show = on_partial and (lambda table: on_partial(scores(table)))
        return scores(self.measure_all(contrast, words, progress, show))

    def measure_all(
        self,
        contrast: Contrast,
        words: Sequence[str],
        progress: Progress = silent,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        """Return each word's record as a row. One that cannot be scored has only a `note`."""
        import pandas as pd
        from threadpoolctl import threadpool_limits

        cache, sets_aside = self.cache(contrast), self.sets_aside(contrast.parameters)
        names = {word: contrast.with_choices(word) if sets_aside else word for word in words}
        stored = cache.find(list(names.values()))
        records = {word: stored[name] for word, name in names.items() if name in stored}

        def table() -> pd.DataFrame:
            rows = {word: _USUAL | records[word] for word in words if word in records}
            columns, index = [*_USUAL, *self.measures], pd.Index(list(rows), dtype=str)
            found = pd.DataFrame(list(rows.values()), index, columns)
            return found.astype(dict.fromkeys(self.measures, float) | {"final": bool})

        if missing := [word for word in words if word not in records]:
            # Scoring's matrices are small, and idle BLAS threads would spin on the model's cores.
            with threadpool_limits(1, "blas"):
                for found in self._records(contrast, missing, bool(on_partial), progress):
                    records |= found
                    cache.put({names[w]: r for w, r in found.items() if r.get("final", True)})
                    if on_partial:
                        on_partial(table())
        return table()

    def _records(
        self, contrast: Contrast, words: list[str], with_first_looks: bool, progress: Progress
    ) -> Iterator[dict[str, Record]]:
        """Yield a few words' records at a time. A later one for a word replaces a first look."""
        sampler, waiting = contrast.sampler, []
        sets_aside = self.sets_aside(contrast.parameters)
        looks = in_panel_order(words) if with_first_looks and len(words) > PANEL_WORDS else []
        for group, is_full in as_ready(contrast, looks, words, sets_aside, progress):
            found = {}
            for word in group:
                sample = sampler.sample(word, progress, 0 if is_full else FIRST_LOOK_USES)
                counts = dict(zip(("uses_a", "uses_b"), sample.counts, strict=True))
                record: Record = counts | {"fewest": sample.fewest, "final": is_full}
                if sample.problem:
                    record["note"] = sample.problem
                elif not sets_aside or sampler.is_given(word):
                    record |= self._on_all_uses(contrast, sample, progress)
                else:
                    measure = partial(self._measured, contrast, progress=progress)
                    scoring = WithinClass(contrast, sample, measure, progress)
                    if is_full and any(more := scoring.more_to_read()):
                        waiting.append((word, record, scoring, more))
                        record = record | {"final": False}
                    elif is_full:
                        scoring.check_for_misprints()
                    record = record | scoring.record()
                found[word] = record
            yield found
        contrast.read([uses for *_, more in waiting for uses in more], progress)
        for word, record, scoring, more in waiting:
            scoring.add(more)
            scoring.check_for_misprints()
            yield {word: record | scoring.record()}

    def _on_all_uses(self, contrast: Contrast, sample: Sample, progress: Progress) -> Record:
        scored_a, scored_b = map(len, sample.uses)
        record = self._measured(contrast, sample, progress)
        record |= {"scored_a": scored_a, "scored_b": scored_b}
        if contrast.sampler.is_given(sample.word):
            return record | {"is_content": True, "pos": Query.of(sample.word).pos}
        if contrast.tagger.is_free:
            record["is_content"] = is_content(contrast.sorter(sample, progress).sorted)
        return record

    def _measured(self, contrast: Contrast, sample: Sample, progress: Progress) -> Record:
        evidence = contrast.evidence(sample, self.vectors(contrast.space, sample.uses, progress))
        measures = self.measure(evidence, contrast, contrast.sampler.rng(sample.word), progress)
        record: Record = dict(zip(self.measures, map(float, measures), strict=True))
        return record | {"flags": find_confounds(contrast.periods, sample.uses)}
