"""Rebuilds the shipped vectors and measures in assets/demo. Run it with `make demo`."""

import os
import shutil
import tempfile
from collections import defaultdict
from itertools import product

import numpy as np

from sc_core.corpus.query import Query
from sc_core.corpus.uses import Uses
from sc_core.embed import shipped
from sc_core.embed.cache import VectorCache
from sc_core.methods import METHODS
from sc_core.methods.contextual import ContextualMethod
from sc_core.methods.kinds import KINDS, MEANING
from sc_core.methods.records import RecordCache
from sc_core.ranking.ranking import rank
from sc_core.ranking.row_filter import of_kind
from sc_core.runtime.paths import cache_folder
from sc_core.runtime.progress import silent
from sc_core.study.study import Study
from sc_core.word.sense_names import with_substitutes
from sc_core.word.spans import through_time
from sc_core.word.story import word_story
from sc_core.word.timeline import USES_A_PERIOD
from sc_core.word.uses import sampled

# Clouds come for this many of the most changed words and, for contrast, of the least changed.
_TOP, _BOTTOM = 120, 20
_OF_A_KIND = 10
_WITH_TIMELINES = 25


def demo_studies() -> list[Study]:
    return [Study("sotu"), Study("tutorial"), Study("tutorial", method="sibling")]


def words_with_vectors(study: Study) -> list[str]:
    table = rank(study)
    ranked = table.dropna(subset="score")["word"].tolist()
    kinds = [kind for kind in KINDS if kind != MEANING and study.sets_aside]
    others = [w for k in kinds for w in of_kind(table, k)["word"][:_OF_A_KIND]]
    return list(dict.fromkeys(ranked[:_TOP] + others + ranked[-_BOTTOM:]))


def _uses_to_ship(study: Study) -> tuple[list[Uses], list[Uses]]:
    """List the uses whose vectors and classes are shipped, and those that need classes only."""
    words, spans = list(map(Query.of, words_with_vectors(study))), through_time(study)
    found = [period.candidates(word) for word in words for period in study.periods]
    found += [p.candidates(w) for w in words[:_WITH_TIMELINES] for s in spans for p in s.parts]
    doubtful = [each.uses[each.is_doubtful] for each in found]
    study.tagger.prepare(doubtful)
    shown = [uses for word in words for uses in study.sample(word).uses]
    for word in words[:_WITH_TIMELINES]:
        shown += [u for parts in sampled(study, spans, word, USES_A_PERIOD) for _, u in parts]
    return [*shown, *study.sampler.background()], doubtful


def rebuild() -> None:
    shutil.rmtree(shipped.FOLDER, ignore_errors=True)
    # Written only at the end, so that nothing is computed from rounded vectors.
    arrays: dict[tuple[str, type], list[Uses]] = defaultdict(list)
    records: dict[str, list[str]] = {}
    for study in demo_studies():
        shown, doubtful = _uses_to_ship(study)
        study.contrast.read(shown, silent)
        arrays[study.space.source.key, np.float16] += shown
        arrays[study.tagger.cache.name, np.uint8] += shown + doubtful
        contrasts = (study.contrast, study.contrast.on_all_uses)
        for method, contrast in product(METHODS.values(), contrasts):
            if isinstance(method, ContextualMethod):
                method.measure_all(contrast, study.words())
                records[method.cache(contrast).key] = study.words()
    for (name, dtype), samples in arrays.items():
        keys = np.concatenate([uses.keys for uses in samples])
        found = VectorCache(name).find(keys)
        shipped.write_shipped(name, keys, np.array([found[n] for n in range(len(keys))], dtype))
    for key, words in records.items():
        RecordCache(key).ship(words)
    # From the rounded vectors, which decide whose substitutes the dashboard asks for.
    for study in demo_studies():
        for word in words_with_vectors(study):
            with_substitutes(study, word_story(study, word))
    shutil.copytree(cache_folder("substitutes"), shipped.SUBSTITUTES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty_home:
        os.environ["SEMCHANGE_HOME"] = empty_home
        rebuild()
