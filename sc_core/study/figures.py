"""Measuring many words under a method: from the cache where possible, and showing work early."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from sc_core.corpus.confounds import CONFOUNDS, find_confounds
from sc_core.corpus.index import hash_texts
from sc_core.embed.cache import VectorCache
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import digest
from sc_core.study.methods import CONTEXTUAL, for_uses
from sc_core.study.reference import PANEL_WORDS, Reference, in_panel_order
from sc_core.study.sample import Sample
from sc_core.study.study import Study

# Raise this when the same vectors would give a word other figures.
_FIGURES_VERSION = 1
# A long list gets a first look at every word on a few uses, which the full samples then reuse.
_FIRST_LOOK_USES = 10
_WORDS_AT_ONCE = 50

Partial = Callable[[pd.DataFrame], None]


def measure_words(
    study: Study,
    method: str,
    samples: Sequence[Sample],
    progress: Progress = silent,
    on_partial: Partial | None = None,
) -> pd.DataFrame:
    """A row for each word that can be scored: the method's figures, the confounds, and `final`."""
    scorable = [sample for sample in samples if not sample.problem]
    cache = figure_cache(study, method)
    stored = cache.find(hash_texts([sample.word for sample in scorable]))
    final: dict[str, Floats] = {scorable[place].word: row for place, row in stored.items()}
    provisional: dict[str, Floats] = {}

    def table() -> pd.DataFrame:
        rows, columns = provisional | final, [*CONTEXTUAL[method].figures, *CONFOUNDS]
        values = np.array(list(rows.values()), float).reshape(len(rows), len(columns))
        figures = pd.DataFrame(values, pd.Index(list(rows), dtype=str), columns)
        return figures.assign(final=figures.index.isin(list(final)))

    missing = [sample for sample in scorable if sample.word not in final]
    first_looks = []
    if on_partial and len(missing) > PANEL_WORDS:
        words = in_panel_order([sample.word for sample in missing])
        first_looks = [study.sample(word).first(_FIRST_LOOK_USES) for word in words]
        # No score comes before the reference panel is read, so its words are the first rows.
        study.embedder.prepare(
            [u for look in first_looks[:PANEL_WORDS] for u in look.uses], progress
        )
    reference = Reference(study, progress)
    # Scoring's matrices are small, and idle BLAS threads would spin on the model's cores.
    with threadpool_limits(1, "blas"):
        for group, is_final in _as_ready(study, first_looks, missing, progress):
            rows = {sample.word: _measure(study, method, reference, sample) for sample in group}
            (final if is_final else provisional).update(rows)
            if is_final:
                cache.put(hash_texts(list(rows)), np.array(list(rows.values())))
            if on_partial:
                on_partial(table())
    return table()


def figure_cache(study: Study, method: str) -> VectorCache:
    return VectorCache(digest(_FIGURES_VERSION, study.key, method, study.settings.draws))


def method_vectors(
    study: Study, method: str, word: str, progress: Progress
) -> tuple[Floats, Floats]:
    """The word's sampled uses in each period, as the method sees them."""
    uses = study.sample(word).uses
    vectors = study.embedder.vectors(*uses, progress=progress)
    a, b = np.split(for_uses(method).space(Reference(study, progress), vectors), [len(uses[0])])
    return a, b


def _measure(study: Study, method: str, reference: Reference, sample: Sample) -> Floats:
    evidence = study.evidence(sample)
    evidence = evidence._replace(vectors=CONTEXTUAL[method].space(reference, evidence.vectors))
    figures = CONTEXTUAL[method].measure(
        evidence, reference, study.settings, study.rng(sample.word)
    )
    return np.array([*figures, *find_confounds(*sample.uses)], np.float32)


def _as_ready(
    study: Study, first_looks: list[Sample], samples: list[Sample], progress: Progress
) -> Iterator[tuple[list[Sample], bool]]:
    """Small groups of samples as their vectors come in, and whether they are the full ones."""
    steps, done, looks = first_looks + samples, 0, len(first_looks)
    for sides in study.embedder.stream([uses for step in steps for uses in step.uses], progress):
        ready = sides // 2
        if ready == len(steps):
            done = max(done, looks)
        while done < ready:
            if ready == len(steps):
                progress("Scoring words", done - looks, len(samples))
            end = min(done + _WORDS_AT_ONCE, ready, looks if done < looks else ready)
            yield steps[done:end], done >= looks
            done = end
