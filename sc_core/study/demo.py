"""Rebuilds the shipped vectors and figures in assets/demo. Run it with `make demo`."""

import os
import shutil
import tempfile

import numpy as np

from sc_core.corpus.index import hash_texts
from sc_core.corpus.uses import Uses
from sc_core.embed import shipped
from sc_core.embed.cache import VectorCache
from sc_core.runtime.paths import cache_folder
from sc_core.study.figures import figure_cache, measure_words
from sc_core.study.methods import CONTEXTUAL
from sc_core.study.ranking import rank
from sc_core.study.reference import Reference
from sc_core.study.sense_names import with_substitutes
from sc_core.study.slices import through_time
from sc_core.study.story import word_story
from sc_core.study.study import Study
from sc_core.study.timeline import USES_A_PERIOD
from sc_core.study.word_uses import sampled

# Clouds come for this many of the most changed words and, for contrast, of the least changed.
_TOP, _BOTTOM = 120, 20
_WITH_TIMELINES = 25


def demo_studies() -> list[Study]:
    return [Study("sotu"), Study("tutorial"), Study("tutorial", method="sibling")]


def words_with_vectors(study: Study) -> list[str]:
    ranked = rank(study)["word"].tolist()
    return list(dict.fromkeys(ranked[:_TOP] + ranked[-_BOTTOM:]))


def _timeline_uses(study: Study) -> list[Uses]:
    slices, seed = through_time(study), study.settings.seed
    words = words_with_vectors(study)[:_WITH_TIMELINES]
    samples = (own for word in words for own in sampled(slices, word, USES_A_PERIOD, seed))
    return [uses for own in samples for _, uses in own]


def rebuild() -> None:
    shutil.rmtree(shipped.FOLDER, ignore_errors=True)
    # Written only at the end, so that nothing is computed from rounded vectors.
    wanted: dict[str, list[np.ndarray]] = {}
    small = set()
    for study in demo_studies():
        uses = [side for word in words_with_vectors(study) for side in study.sample(word).uses]
        uses += Reference(study).background
        uses += _timeline_uses(study)
        study.embedder.prepare(uses)
        wanted.setdefault(study.embedder.key, []).extend(side.keys for side in uses)
        small.add(study.embedder.key)
        for method in CONTEXTUAL:
            figures = measure_words(study, method, [study.sample(w) for w in study.words()])
            wanted[figure_cache(study, method).name] = [hash_texts(list(figures.index))]
    for name, parts in wanted.items():
        keys = np.concatenate(parts)
        found = VectorCache(name).find(keys)
        dtype = np.float16 if name in small else np.float32
        shipped.write_shipped(name, keys, np.array([found[n] for n in range(len(keys))], dtype))
    # From the rounded vectors, which decide whose substitutes the dashboard asks for.
    for study in demo_studies():
        for word in words_with_vectors(study):
            with_substitutes(study, word_story(study, word))
    shutil.copytree(cache_folder("substitutes"), shipped.SUBSTITUTES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty_home:
        os.environ["SEMCHANGE_HOME"] = empty_home
        rebuild()
