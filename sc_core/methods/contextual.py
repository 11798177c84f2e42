"""Methods that compare the vectors which a language model gives to a word's single uses."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from sc_core.corpus.confounds import CONFOUNDS, find_confounds, flag_texts
from sc_core.corpus.index import hash_texts
from sc_core.corpus.sampling import PANEL_WORDS, Sample, in_panel_order
from sc_core.embed.cache import VectorCache
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.methods.contrast import Contrast, Parameters
from sc_core.methods.method import Method, OnPartial
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd

# A long list gets a first look at every word on a few uses, which the full samples then reuse.
_FIRST_LOOK_USES = 10
_WORDS_AT_ONCE = 50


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

    def cache(self, contrast: Contrast) -> VectorCache:
        """Open the cache that has a row of measures and confounds for each word."""
        identity = (self.label, self.version, self.measures, list(CONFOUNDS))
        inputs = (contrast.space, contrast.shuffle, contrast.parameters.draws)
        return VectorCache(cache_key("measures", identity, inputs))

    def score(
        self,
        contrast: Contrast,
        words: Sequence[str],
        progress: Progress,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        import pandas as pd

        samples = [contrast.sampler.sample(word) for word in words]
        counted = pd.DataFrame(
            [(*sample.counts, sample.problem) for sample in samples],
            pd.Index(words, dtype=str),
            ["uses_a", "uses_b", "note"],
        )

        def scores(measures: pd.DataFrame) -> pd.DataFrame:
            table = counted[counted["note"].ne("") | counted.index.isin(measures.index)]
            found = measures.reindex(table.index)
            return table.assign(
                **{name: found[each] for name, each in self.columns(contrast.parameters).items()},
                flags=flag_texts(found[list(CONFOUNDS)].eq(1).to_numpy(), contrast.periods),
                final=found["final"].ne(False),
            )

        show = on_partial and (lambda measures: on_partial(scores(measures)))
        return scores(self.measure_all(contrast, samples, progress, show))

    def measure_all(
        self,
        contrast: Contrast,
        samples: Sequence[Sample],
        progress: Progress = silent,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        """Return the measures, the confounds and `final` for each word that can be scored."""
        import pandas as pd
        from threadpoolctl import threadpool_limits

        scorable, cache = [s for s in samples if not s.problem], self.cache(contrast)
        stored = cache.find(hash_texts([sample.word for sample in scorable]))
        final: dict[str, Floats] = {scorable[place].word: row for place, row in stored.items()}
        provisional: dict[str, Floats] = {}

        def table() -> pd.DataFrame:
            rows, columns = provisional | final, [*self.measures, *CONFOUNDS]
            values = np.array(list(rows.values()), float).reshape(len(rows), len(columns))
            measures = pd.DataFrame(values, pd.Index(list(rows), dtype=str), columns)
            return measures.assign(final=measures.index.isin(list(final)))

        missing = [sample for sample in scorable if sample.word not in final]
        if not missing:
            return table()
        first_looks = _first_looks(contrast, missing, progress) if on_partial else []
        # Scoring's matrices are small, and idle BLAS threads would spin on the model's cores.
        with threadpool_limits(1, "blas"):
            for group, is_final in _as_ready(contrast, first_looks, missing, progress):
                rows = {sample.word: self._row(contrast, sample, progress) for sample in group}
                (final if is_final else provisional).update(rows)
                if is_final:
                    cache.put(hash_texts(list(rows)), np.array(list(rows.values())))
                if on_partial:
                    on_partial(table())
        return table()

    def _row(self, contrast: Contrast, sample: Sample, progress: Progress) -> Floats:
        evidence = contrast.evidence(sample, self.vectors(contrast.space, sample.uses, progress))
        measures = self.measure(evidence, contrast, contrast.sampler.rng(sample.word), progress)
        return np.array([*measures, *find_confounds(*sample.uses)], np.float32)


def _first_looks(contrast: Contrast, samples: list[Sample], progress: Progress) -> list[Sample]:
    if len(samples) <= PANEL_WORDS:
        return []
    words = in_panel_order([sample.word for sample in samples])
    looks = [contrast.sampler.sample(word).first(_FIRST_LOOK_USES) for word in words]
    # No score comes before the panel is read, so its words are the first rows.
    contrast.space.source.prepare([u for look in looks[:PANEL_WORDS] for u in look.uses], progress)
    return looks


def _as_ready(
    contrast: Contrast, first_looks: list[Sample], samples: list[Sample], progress: Progress
) -> Iterator[tuple[list[Sample], bool]]:
    """Yield small groups of samples as their vectors come in, and whether they are full ones."""
    steps, done, looks = first_looks + samples, 0, len(first_looks)
    every = [uses for step in steps for uses in step.uses]
    for periods_ready in contrast.space.source.stream(every, progress):
        ready = periods_ready // 2
        if ready == len(steps):
            done = max(done, looks)
        while done < ready:
            if ready == len(steps):
                progress("Scoring words", done - looks, len(samples))
            end = min(done + _WORDS_AT_ONCE, ready, looks if done < looks else ready)
            yield steps[done:end], done >= looks
            done = end
